// Shows source: the excerpts around a place, and the diff that repairs a finding.

// A row is { number, text, style, label }. A gap in the code comes before each row that has `afterGap`.
function listing(rows) {
  const indent = Math.min(...rows.filter(row => row.text.trim()).map(row => row.text.search(/\S/)));
  return element("div", "source", ...rows.flatMap(({ number, text, style, label, afterGap }) => {
    const code = element({ added: "ins", removed: "del" }[style] ?? "span", "text", text.slice(indent));
    const row = element("div", style, code, ...(label ? [element("span", "label", label)] : []));
    row.dataset.line = number;
    return afterGap ? [element("div", "gap"), row] : [row];
  }));
}

function excerpts(item) {
  return item.excerpts.map(({ file, lines }) => section(texts[file], listing(lines.map(([number, text, role, label], i) =>
    ({ number, text: texts[text], style: texts[role], label: texts[label], afterGap: i && number > lines[i - 1][0] + 1 })))));
}

// A unified diff. A hunk is read by its lengths, since a removed line may look like a header.
function diffs(lines) {
  const files = [];
  let number, oldLeft = 0, newLeft = 0, afterGap;
  for (const line of lines.filter(line => !line.startsWith("\\"))) {
    const hunk = /^@{2} -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? /.exec(line);
    if (oldLeft > 0 || newLeft > 0) {
      const style = { "+": "added", "-": "removed" }[line[0]] ?? "context";
      files.at(-1).rows.push({ number: style === "added" ? "" : number++, text: line.slice(1), style, afterGap });
      if (style !== "added") oldLeft--;
      if (style !== "removed") newLeft--;
      afterGap = false;
    } else if (hunk) {
      [number, oldLeft, newLeft] = hunk.slice(1).map((digits = 1) => Number(digits));
      afterGap = files.at(-1).rows.length > 0;
    } else if (line.startsWith("+++ ")) {
      files.push({ name: line.split("/").at(-1), rows: [] });
    }
  }
  return files.map(({ name, rows }) =>
    element("section", "wide diff", element("h2", "", ...prose("What `fix` changes in "), name), listing(rows)));
}
