// A kernel's figures in words, with where they come from.

const UNIT_PREFIXES = [" ", " k", " M", " G", " T", " P"];

/**
 * @param {?number} number
 * @param {string} unit
 * @returns {string}
 */
function withPrefix(number, unit) {
  if (number === null) return UNKNOWN;
  return (
    (number < 1 ? `${number && threeDigits.format(number)} ` : inUnits(number, UNIT_PREFIXES)) +
    unit
  );
}

/**
 * @param {?number} number
 * @param {string} unit
 * @returns {string}
 */
function withAllDigits(number, unit) {
  return number === null ? `${UNKNOWN} ${unit}` : exactAmount({ unit }, Math.round(number));
}

/**
 * @param {?number} intensity
 * @returns {string}
 */
function intensityText(intensity) {
  return intensity && intensity < 1000 ? threeDigits.format(intensity) : shortNumber(intensity);
}

/**
 * @param {Roofline} roofline
 * @param {("time" | "flops" | "bytes")[]} inputs Of a figure.
 * @returns {string} Those that are no plain measurements, as in "simulated flops".
 */
function caveats({ labels }, inputs) {
  const doubtful = inputs.filter((input) => caveat(labels[input]));
  return doubtful.map((input) => `${labels[input]} ${input}`).join(", ");
}

/**
 * @param {Kernel} kernel
 * @param {number} most Characters.
 * @returns {string}
 */
function kernelName({ name }, most) {
  return isolatedText(shortName(name, most));
}

/**
 * @param {?string} bound
 * @returns {string} The class that gives it its colour.
 */
function boundClass(bound) {
  return `by-${bound?.toLowerCase() ?? "nothing"}`;
}

/**
 * @param {Roofline} roofline
 * @param {Kernel} kernel
 * @returns {string[]}
 */
function kernelTip(roofline, kernel) {
  const { seconds, flops, flops_per_second: rate, intensity, bound } = kernel;
  const { labels } = roofline;
  const time = withAllDigits(seconds === null ? null : 1e9 * seconds, "ns");
  const lines = [
    isolatedPath(shortName(kernel.path ?? kernel.name, 200)),
    `${withCaveat(time, labels.time)}, ${percent(kernel.share)} of the run`,
    withCaveat(withAllDigits(flops, "flops"), labels.flops),
  ];
  if (flops)
    lines.push(
      withCaveat(withAllDigits(rate, "flop/s"), caveats(roofline, ["flops", "time"])),
      withCaveat(`${intensityText(intensity)} flop/byte`, caveats(roofline, ["flops", "bytes"])),
    );
  if (bound && kernel.share_of_bound !== null) {
    const most = kernel.attainable_flops_per_second;
    const limit = most ? `, ${withPrefix(most, "flop/s")}` : "";
    lines.push(`${percent(kernel.share_of_bound)} of the ${bound} bound${limit}`);
  }
  return lines;
}

/**
 * @param {Roofline} roofline
 * @param {Traffic} traffic
 * @returns {string[]}
 */
function trafficTip(roofline, { level, bytes, bytes_per_second, intensity, share_of_ceiling }) {
  const rate = withAllDigits(bytes_per_second, "B/s");
  return [
    level,
    withCaveat(withAllDigits(bytes, "bytes"), roofline.labels.bytes),
    withCaveat(rate, caveats(roofline, ["bytes", "time"])),
    withCaveat(`${intensityText(intensity)} flop/byte`, caveats(roofline, ["flops", "bytes"])),
    `${percent(share_of_ceiling)} of its bandwidth`,
  ];
}
