title: Does it know when not to answer?
description: Example studies from the tercet repository. Every number can be recomputed from the files on this site.
publisher: The tercet project
studies: [filings, ceiling, evidence-gate, tool-judgment, evidence-simulation, quickstart]
pages: lean
