// Reads the data, and draws the parts that it has below a header that suits them.

/**
 * @typedef {object} PageData
 * @property {?Roofline} [roofline]
 * @property {?Profile} [profile]
 * @property {?JobReport} [report]
 * @property {JobExtras[]} [views] For each of the report's jobs.
 */

/** @typedef {{command: ?string[], host: ?string, started: ?string}} Run */

/**
 * @param {Run} run
 * @param {string} tool
 */
function drawRunHeader({ command, host, started }, tool) {
  const title = (command ?? []).map(isolatedPath).join(" ");
  const facts = [tool, host, started].flatMap((fact) => (fact ? [isolatedText(fact)] : []));
  document.title = `${title} · ${tool}`;
  byId("top").append(make("h1", "", title), make("p", "hint", facts.join(" · ")));
}

/** @param {{id: string, title: string}[]} parts */
function drawLinks(parts) {
  const links = parts.map(({ id, title }) =>
    Object.assign(make("a", "", title), { href: `#${id}` }),
  );
  byId("top").append(described(make("nav", "", ...links), { "aria-label": "Parts of this page" }));
}

/** @param {PageData} data */
function drawPage({ roofline, profile, report, views = [] }) {
  /** @type {{id: string, title: string, draw: (section: HTMLElement) => void}[]} */
  const parts = [];
  if (roofline)
    parts.push({ id: "roofline", title: "Roofline", draw: (part) => drawRoofline(part, roofline) });
  if (profile)
    parts.push({ id: "profile", title: "Profile", draw: (part) => drawProfile(part, profile) });
  if (report) parts.push({ id: "report", title: "Regions", draw: () => drawReport(report, views) });

  // A report alone has its job's header instead.
  const run = roofline ?? profile;
  if (run) drawRunHeader(run, `papi ${parts[0].id}`);
  if (parts.length > 1) drawLinks(parts);
  for (const { id, title, draw } of parts) {
    byId(id).hidden = false;
    draw(described(byId(id), { "aria-label": title }));
    if (id !== parts[0].id) byId(id).prepend(make("h2", "part", title));
  }
}

drawPage(parseData(byId("data").textContent ?? ""));
