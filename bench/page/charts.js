// Bars with their spread, and curves on log axes.

/**
 * @param {Measurement} measurement @param {string} style
 * @param {(nanoseconds: number) => number} share How much of the width a time takes.
 * @param {string} label
 */
function bar({ tool, samples, median, peak_bytes }, style, share, label) {
  const ticks = samples.map((sample) => html("div", { class: "tick", style: `left: ${100 * share(sample)}%` }));
  const fill = html("div", { class: "fill", style: `width: ${100 * share(median)}%` });
  const range = `${duration(Math.min(...samples))} to ${duration(Math.max(...samples))}`;
  const title = `${duration(median)}, from ${range} in ${samples.length} rounds. Peak memory: ${size(peak_bytes)}`;
  return html("div", { class: "bar", style, title }, html("span", {}, tool), html("div", { class: "track" }, fill, ...ticks), html("span", {}, label));
}

/** @param {number[]} values @param {number} from @param {number} to The pixels of its ends. */
function logAxis(values, from, to) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.max(Math.ceil(Math.log10(Math.max(...values))), low + 1);
  const ticks = Array.from({ length: high - low + 1 }, (_, index) => 10 ** (low + index));
  return { ticks, place: (/** @type {number} */ value) => from + ((to - from) * (Math.log10(value) - low)) / (high - low) };
}

/** @param {{ name: string, style: string, points: { bytes: number, time: number }[] }[]} curves */
function growthChart(curves) {
  const [left, right, top, bottom] = [50, 335, 10, 160];
  const [first, last] = [curves[0].points[0], curves[0].points[curves[0].points.length - 1]];
  const linear = { bytes: last.bytes, time: (first.time * last.bytes) / first.bytes };
  const all = [linear, ...curves.flatMap((curve) => curve.points)];
  const x = logAxis(all.map((point) => point.bytes), left, right);
  const y = logAxis(all.map((point) => point.time), bottom, top);
  return svg(
    "svg",
    { viewBox: "0 0 360 180", role: "img", "aria-label": "Time against size" },
    ...x.ticks.flatMap((tick) => [
      svg("line", { x1: x.place(tick), x2: x.place(tick), y1: top, y2: bottom }),
      svg("text", { x: x.place(tick), y: bottom + 15, "text-anchor": "middle" }, size(tick)),
    ]),
    ...y.ticks.flatMap((tick) => [
      svg("line", { x1: left, x2: right, y1: y.place(tick), y2: y.place(tick) }),
      svg("text", { x: left - 5, y: y.place(tick) + 4, "text-anchor": "end" }, duration(tick)),
    ]),
    svg("line", { class: "linear", x1: x.place(first.bytes), y1: y.place(first.time), x2: x.place(linear.bytes), y2: y.place(linear.time) }),
    ...curves.flatMap(({ name, style, points }) => [
      svg("polyline", { style, points: points.map(({ bytes, time }) => `${x.place(bytes)},${y.place(time)}`).join(" ") }),
      ...points.map(({ bytes, time }) =>
        svg("circle", { style, cx: x.place(bytes), cy: y.place(time), r: 3.5 }, svg("title", {}, `${name}: ${size(bytes)} in ${duration(time)}`)),
      ),
    ]),
  );
}
