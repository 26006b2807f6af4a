// Measures the report in each frame, and lists a verdict a line for check.lua.
const lines = [];

function luminance(colour) {
  const [r, g, b] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(a, b) {
  const [low, high] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (high + 0.05) / (low + 0.05);
}

const box = (element) => element.getBoundingClientRect();
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function measure(frame) {
  const page = frame.contentDocument;
  const style = (element) => frame.contentWindow.getComputedStyle(element);
  const all = (selector, within = page) => [...within.querySelectorAll(selector)];
  const scheme = frame.style.colorScheme;
  const expect = (what, ok) =>
    lines.push(`${ok ? "ok" : "failed"} ${frame.dataset.name}, ${frame.style.width}, ${scheme}: ${what}`);
  const none = (what, culprits) =>
    expect(`${what} ${culprits.slice(0, 3).map((each) => JSON.stringify(each.textContent))}`, !culprits.length);

  const root = page.documentElement;
  expect("the page does not scroll sideways", root.scrollWidth <= root.clientWidth);
  none("no table is cut off", all(".scroll").filter((each) => each.scrollWidth > each.clientWidth));
  expect("the name is shown as text", page.body.textContent.includes(frame.dataset.shown));
  none("nothing is active or external", all("script, img, iframe, link, object, [src], [href]"));
  expect("nothing was fetched", !frame.contentWindow.performance.getEntriesByType("resource").length);

  const card = style(all("section")[0]).backgroundColor;
  const paper = style(page.body).backgroundColor;
  expect("the page follows the scheme", luminance(paper) < 0.1 === (scheme === "dark"));
  const faint = (colour) => Math.min(contrast(colour, card), contrast(colour, paper)) < 4.5;
  none("text stands out", all("h1, h2, p, dt, dd, th, td").filter((each) => faint(style(each).color)));

  const charts = all("figure svg[role=img]");
  expect(`there are ${frame.dataset.charts} charts`, charts.length === Number(frame.dataset.charts));
  for (const chart of charts) {
    const name = chart.querySelector(":scope > title").textContent;
    const [size, edges] = [box(chart), box(chart.closest("section"))];
    expect(`${name} has room`, size.width >= 130 && size.height >= 70);
    const marks = all(".bar, .line, .dot", chart).map(box);
    expect(`${name} has marks`, marks.some((mark) => mark.width > 2));
    const strays = marks.filter((mark) => mark.left < size.left - 6 || mark.right > size.right + 6 ||
      mark.top < size.top || mark.bottom > size.bottom);
    expect(`${name} keeps its marks inside`, !strays.length);

    const labels = all("text", chart).filter((label) => box(label).width > 0);
    expect(`${name} has labels`, labels.length >= 3);
    none(`${name} is legible`, labels.filter((label) => box(label).height < 12 || faint(style(label).fill)));
    none(`${name} keeps its labels inside`,
      labels.filter((label) => box(label).left < edges.left || box(label).right > edges.right));
    none(`${name} keeps its labels apart`,
      labels.filter((label, i) => labels.slice(i + 1).some((other) => overlap(box(label), box(other)))));
  }
}

addEventListener("load", () => {
  document.querySelectorAll("iframe").forEach(measure);
  const verdicts = document.body.appendChild(document.createElement("pre"));
  verdicts.id = "verdicts";
  verdicts.textContent = lines.join("\n");
});
