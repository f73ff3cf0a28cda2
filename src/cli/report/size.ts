import { formatNumber } from '../../claims/format.js';
import { listPairs } from '../../editions/comparing.js';
import { formatBytes, listLimitsPassed } from '../../release/host-limits.js';
import type { Forecast } from '../../run/forecast.js';
import { forecastSealed } from '../../run/forecast-size.js';
import type { Plan } from '../../run/plan.js';
import { countedIndexes } from '../../sealed/question-set.js';
import { estimatePages } from '../../site/explorer/forecast.js';
import { isSiteLean } from '../../store/site-file.js';

/** A line of rows.csv, without its answer. */
const ROW_BYTES = 200;

/** What the study will take in runs/ and on a site, and the limits of hosts that this would pass. */
export async function describeSize(
  plan: Plan,
  forecasts: Forecast[],
): Promise<{ text: string; cautions: string[] }> {
  const { method, set, study, root } = plan;
  const isLean = await isSiteLean(root);
  const sealed = forecastSealed(plan, forecasts);
  const isPrivate = study.dataset.publish === 'hashes';
  const planned = {
    questions: countedIndexes(set).length,
    arms: method.arms.length,
    runs: study.runs,
    groups: new Set(set.commitments.flatMap(({ group }) => group ?? [])).size,
    comparisons: listPairs(method).length,
    answerBytes: isPrivate ? 0 : sealed.answerBytes,
    questionBytes: isPrivate ? 0 : method.questions.text.bytes / method.questions.count,
    isRanked: method.ranking !== undefined,
  };
  const pages = estimatePages(planned, isLean);
  const table = planned.questions * planned.arms * planned.runs * (ROW_BYTES + planned.answerBytes);
  const site = {
    files: pages.files + sealed.files,
    bytes: pages.bytes + sealed.bytes,
    largest: isLean ? undefined : { path: `${plan.id}/rows.csv`, bytes: table },
  };
  const assuming =
    sealed.answerBytes > 0
      ? `, if an answer has ${formatNumber(Math.round(sealed.answerBytes))} characters`
      : '';
  const files = formatNumber(Number(site.files.toPrecision(2)));
  return {
    text: `about ${formatBytes(sealed.bytes)} in runs/, and ${formatBytes(site.bytes)} in ${files} files on the site${assuming}`,
    cautions: listLimitsPassed(site, isLean).map(
      (limit) => `By this forecast, a host may refuse the site. ${limit}`,
    ),
  };
}
