// One file, so that tercet is loaded once.
import './earlier-series.cases.js';
import './extend.cases.js';
import './merge.cases.js';
import './guides.cases.js';
