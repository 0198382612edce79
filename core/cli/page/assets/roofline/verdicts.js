// Each kernel's verdict, and the figures of the chosen one.

const KERNELS_AT_ONCE = 12;

/**
 * @param {RooflineView} view
 * @param {Kernel} kernel
 * @returns {HTMLElement} The number that its point has too.
 */
function kernelBadge({ listed }, kernel) {
  return make("span", "kernel-badge", `${listed.indexOf(kernel) + 1}`);
}

/**
 * @param {Roofline} roofline
 * @param {Kernel} kernel
 * @returns {HTMLElement}
 */
function trafficTable(roofline, { traffic, bound }) {
  const headings = ["Level", "Flop/byte", "Bandwidth", "Of its roof"];
  const rows = traffic.map((each) => {
    const row = make(
      "tr",
      `${boundClass(each.level)}${each.level === bound ? " bounding" : ""}`,
      make("td", "", each.level),
      make("td", "", intensityText(each.intensity)),
      make("td", "", withPrefix(each.bytes_per_second, "B/s")),
      make("td", "", percent(each.share_of_ceiling)),
    );
    return withTip(keyed(row, `traffic ${each.level}`), () => trafficTip(roofline, each));
  });
  const head = make("tr", "", ...headings.map((heading) => make("th", "", heading)));
  const table = make("table", "", make("thead", "", head), make("tbody", "", ...rows));
  arrowGroup(keyed(table, "traffic"), rows);
  return table;
}

/**
 * @param {Kernel} kernel
 * @returns {HTMLElement | string} Nothing unless the page's profile has a function of its name.
 */
function linkToLines({ name, file, path }) {
  const view = shownProfile;
  const named = view?.profile.functions.filter((each) => each.name === name) ?? [];
  const target = named.find((each) => each.file === file) ?? named[0];
  if (!view || !target) return "";
  const words = path ? "Show the function of this name" : "Show its source lines";
  return button("link", words, () => {
    openFunction(view, target);
    view.parts.source.focus();
  });
}

/**
 * @param {Roofline} roofline
 * @param {Kernel} kernel
 * @returns {HTMLElement}
 */
function kernelFigures(roofline, kernel) {
  const { seconds, flops, flops_per_second, flops_by_width, threads } = kernel;
  const facts = [
    amount({ unit: "ns" }, seconds === null ? null : 1e9 * seconds),
    flops === 0 ? "no flops" : withPrefix(flops_per_second, "flop/s"),
    counted(threads, "thread"),
    kernel.path && kernel.path !== kernel.name ? isolatedPath(kernel.path) : shortPlace(kernel),
  ];
  const mix = make("p", "", flopMix(flops_by_width));
  if (flopCount(flops_by_width))
    withTip(described(mix, { tabindex: 0 }), () => flopTip(flops_by_width));
  const basis = caveats(roofline, ["flops", "bytes", "time"]);
  return make(
    "div",
    "kernel-figures",
    make("p", "", facts.filter(Boolean).join(" · ")),
    mix,
    trafficTable(roofline, kernel),
    basis ? make("p", "hint", `With ${basis}`) : "",
    linkToLines(kernel),
  );
}

/**
 * @param {RooflineView} view
 * @param {Kernel} kernel
 * @returns {HTMLElement}
 */
function verdictItem(view, kernel) {
  const { bound, share, share_of_bound } = kernel;
  const isChosen = view.chosen === kernel;
  const opener = make(
    "button",
    "",
    kernelBadge(view, kernel),
    make("b", "", kernelName(kernel, 60)),
    make("span", "hint", share === null ? "" : `${percent(share)} of the run`),
  );
  described(opener, { "aria-expanded": isChosen });
  opener.addEventListener("click", () => chooseKernel(view, kernel));
  keyed(opener, `verdict ${view.listed.indexOf(kernel) + 1}`);
  const reach = make("p", "reach");
  if (bound && share_of_bound !== null) {
    // As the verdict rounds it.
    const figure = share_of_bound < 0.01 ? "Under 1" : (100 * share_of_bound).toFixed(0);
    const words = `${figure}% of the ${bound} bound`;
    reach.append(shareBar(share_of_bound), make("span", "", words));
  }
  const item = make(
    "li",
    `verdict ${boundClass(bound)}${isChosen ? " chosen" : ""}`,
    withTip(opener, () => kernelTip(view.roofline, kernel)),
    reach,
    make("p", "sentence", isolatedProse(kernel.verdict)),
    isChosen ? kernelFigures(view.roofline, kernel) : "",
  );
  return linkToKernel(view, item, kernel);
}

/**
 * @param {Roofline} roofline
 * @returns {HTMLElement | string}
 */
function unjudgedList({ kernels, unjudged }) {
  if (!unjudged.length) return "";
  const items = unjudged.map(({ name, path, share, cause }) => {
    const size = share === null ? "" : `, ${percent(share)} of the run`;
    const title = make("b", "", isolatedPath(shortName(path ?? name, 60)));
    return make("li", "", title, `${size}: ${isolatedProse(cause)}`);
  });
  const summary = make("summary", "", `${exactAmount({}, items.length)} without a verdict`);
  const list = make("details", "unjudged hint", summary, make("ul", "", ...items));
  list.open = !kernels.length;
  return list;
}

/** @param {RooflineView} view */
function drawVerdicts(view) {
  const { roofline, listed, parts } = view;
  const rest = roofline.kernels.length - listed.length;
  const more = button("plain", `Show more (${exactAmount({}, rest)} left)`, () => {
    view.listed = roofline.kernels.slice(0, 2 * listed.length);
    drawKernels(view);
    byKey(parts.verdicts, `verdict ${listed.length + 1}`)?.focus();
  });
  parts.verdicts.replaceChildren(
    make("ul", "", ...listed.map((kernel) => verdictItem(view, kernel))),
    listed.length ? "" : make("p", "empty", "Nothing in this run got a verdict."),
    rest ? more : "",
  );
}
