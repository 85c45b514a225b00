// Fills the sections from the report, anew whenever a control changes.

/** @type {BenchmarkReport} */
const report = JSON.parse(find("#report").textContent);
const tools = [...report.builds.map((build) => build.name), ...Object.keys(report.peers)];
const shown = new Set(tools);

/** Hues that follow each other are far apart, and builds are brighter than peers. @param {string} tool */
const colour = (tool) => `--colour: oklch(0.62 ${tool in report.peers ? 0.08 : 0.18} ${250 + 137.5 * tools.indexOf(tool)})`;

/** @param {string} input @param {string} job */
const measured = (input, job) => report.measurements.filter((it) => it.input === input && it.job === job && shown.has(it.tool));

/** @param {string} id @param {Element[]} contents */
function fillSection(id, contents) {
  find(`#${id}`).hidden = contents.length === 0;
  find(`#${id} > div`).replaceChildren(...contents);
}

/** @param {string} tool @param {string} version */
function tickBox(tool, version = "") {
  const box = html("input", { type: "checkbox", checked: "", style: colour(tool) });
  box.addEventListener("change", () => shown.delete(tool) || shown.add(tool));
  return html("label", {}, box, ` ${tool} `, html("span", { class: "quiet" }, version));
}

function showBars() {
  const input = report.inputs[Number(find("#input").value)];
  find("#size").textContent = `${size(input.bytes)} in ${input.files} ${input.files === 1 ? "file" : "files"}`;
  const jobs = report.jobs.map((job) => ({ ...job, all: measured(input.name, job.name) })).filter((job) => job.all.length > 0);
  const throughput = jobs.filter((job) => !job.is_stage).map(({ name, about, all }) => {
    const fastest = Math.min(...all.flatMap((it) => it.samples));
    return card(name, about, all.map((it) => bar(it, colour(it.tool), (time) => fastest / time, `${size((1e9 * input.bytes) / it.median)}/s`)));
  });
  fillSection("throughput", throughput);

  const stages = jobs.filter((job) => job.is_stage);
  const slowest = Math.max(...stages.flatMap((job) => job.all).flatMap((it) => it.samples));
  const bars = (/** @type {Measurement[]} */ all) => all.map((it) => bar(it, colour(it.tool), (time) => time / slowest, duration(it.median)));
  fillSection("stages", stages.map(({ name, about, all }) => card(name, about, bars(all))));
}

function showGrowth() {
  const charts = [...new Set(report.inputs.flatMap((input) => input.series ?? []))].flatMap((series) =>
    report.jobs.flatMap((job) => {
      const inputs = report.inputs.filter((input) => input.series === series);
      const points = inputs.flatMap(({ name, bytes }) => measured(name, job.name).map((it) => ({ tool: it.tool, bytes, time: it.median })));
      const curves = tools
        .map((name) => ({ name, style: colour(name), points: points.filter((point) => point.tool === name) }))
        .filter((curve) => curve.points.length > 1);
      return curves.length > 0 ? [card(series, job.about, [growthChart(curves)])] : [];
    }),
  );
  fillSection("growth", charts);
}

function showChanges() {
  const order = ["slower", "faster", "unclear", "same"];
  const changes = report.comparisons.filter((it) => shown.has(it.old) && shown.has(it.new));
  changes.sort((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict) || b.ratio - a.ratio);
  const percent = (/** @type {number} */ ratio) => `${ratio < 1 ? "" : "+"}${(100 * (ratio - 1)).toFixed(1)}%`;
  /** @param {typeof changes} some */
  const list = (some) =>
    table(
      ["Verdict", "Input", "Job", "Builds", "Time", "Interval"],
      some.map((it) => [it.verdict, it.input, it.job, `${it.old} → ${it.new}`, percent(it.ratio), `${percent(it.low)} to ${percent(it.high)}`]),
      some.map((it) => it.verdict),
    );
  const [same, others] = [true, false].map((isSame) => changes.filter((it) => (it.verdict === "same") === isSame));
  const folded = html("details", {}, html("summary", {}, `${same.length} the same`), list(same));
  fillSection("changes", [...(others.length > 0 ? [list(others)] : []), ...(same.length > 0 ? [folded] : [])]);
}

function showDiff() {
  const patch = report.diffs[Number(find("#pair").value)]?.patch || "Their sources are the same.";
  /** @type {Record<string, string>} */
  const classes = { "+": "added", "-": "removed", "@": "quiet" };
  const lines = patch.split("\n").map((line) => html("span", { class: classes[line[0]] ?? "" }, `${line}\n`));
  find("#diffs pre").replaceChildren(filled(html("code"), {}, lines));
}

function showAll() {
  showChanges();
  showBars();
  showGrowth();
}

const { processor, cores, vectors, system, fingerprint } = report.machine;
find("#machine").textContent = `${report.date}. ${processor}, ${cores} cores, ${vectors}, ${system}.`;
find("#builds").append(...report.builds.map((build) => tickBox(build.name)));
find("#peers").append(...Object.entries(report.peers).map(([name, version]) => tickBox(name, version)));
find("#peers").hidden = tools.length === report.builds.length;
find("#input").append(...report.inputs.map((input, value) => html("option", { value }, input.name)));
find("#pair").append(...report.diffs.map((diff, value) => html("option", { value }, `${diff.old} and ${diff.new}`)));
find("#diffs").hidden = report.diffs.length === 0;
fillSection("fingerprints", [
  table(
    ["Build", "Built", "Commit", "Sources", "Programs", "Compiler"],
    report.builds.map((it) => [it.name, it.built, it.commit ?? "", it.source.slice(0, 16), it.programs, it.compiler]),
  ),
  html("p", {}, `Machine: ${fingerprint}`),
  html("details", {}, html("summary", {}, "Inputs"), table(["Input", "Fingerprint"], report.inputs.map((it) => [it.name, it.fingerprint]))),
]);
find("#controls").addEventListener("change", showAll);
find("#pair").addEventListener("change", showDiff);
showAll();
showDiff();
