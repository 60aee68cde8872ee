// Sets any report document. All content arrives as JSON strings, which Typst never reads as markup.
#let report = json("report.json")
#let (ink, grey, rule, blue, red) = ("#1b1f24", "#555c66", "#c4c9d0", "#17507e", "#a8281e").map(rgb)

#set document(title: report.title + " " + report.id, author: report.lab)
#set text(font: report.fonts, size: 9pt, fill: ink, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.55em, spacing: 0.9em)
#set list(indent: 2pt, spacing: 0.65em)
// A long name with no space in it would overprint its neighbour. An empty box lets the line break.
#let breakable(it) = it.text.clusters().chunks(6).map(array.join).join(box())
#show regex("[^\s]{40,}"): breakable
#show heading: set text(fill: blue)
#show heading.where(level: 1): set text(size: 12pt)
#show heading.where(level: 1): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 2): set text(size: 9.5pt, fill: ink)

#let stamp(word) = box(stroke: 1pt + red, inset: (x: 4pt, y: 3pt), text(fill: red, weight: "bold", size: 8pt, word))

#set page(
  paper: report.paper,
  margin: (x: 2cm, top: 2.3cm, bottom: 2.1cm),
  header: grid(
    columns: (1fr, auto), align: horizon, text(size: 8pt, fill: grey, report.title), report.stamps.map(stamp).join(h(4pt)),
  ),
  footer: context {
    set text(size: 8pt, fill: grey)
    line(length: 100%, stroke: 0.4pt + rule)
    v(-0.4em)
    [#report.id #h(1fr) #report.software #h(1fr) Page #counter(page).display("1 of 1", both: true)]
  },
)

#let facts(rows, size: 9pt, columns: (4.4cm, 1fr)) = {
  set text(size: size)
  grid(columns: columns, column-gutter: 8pt, row-gutter: 0.7em, ..rows.map(((a, b)) => (text(fill: grey, a), b)).flatten())
}

#let caption(body) = text(size: 8pt, fill: grey, body)

#let data-table(it) = {
  set text(size: 8pt)
  show regex("[^\s]{18,}"): breakable
  if it.title != none { block(sticky: true, above: 1.4em, below: 0.5em, text(size: 9pt, weight: "bold", it.title)) }
  block(sticky: it.note != "" and it.rows.len() <= 12, breakable: it.rows.len() > 12, below: 0.7em, table(
    columns: it.widths.map(width => width * 1fr),
    align: (x, y) => (if it.numeric.at(x) { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x: 4pt, y: 3.5pt),
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt + ink } else { 0.3pt + rule }),
    table.header(..it.columns.map(strong)),
    ..it.rows.enumerate().map(((index, row)) => if index in it.strong { row.map(strong) } else { row }).flatten(),
  ))
  if it.note != "" { caption(it.note) }
}

#let blocks = (
  paragraph: it => if it.emphasis {
    block(width: 100%, inset: 8pt, fill: luma(244), stroke: (left: 2pt + blue), text(size: 10pt, it.text))
  } else { par(it.text) },
  subheading: it => heading(level: 2, outlined: false, it.text),
  bullets: it => list(..it.items),
  facts: it => facts(it.rows),
  table: data-table,
  plot: it => block(breakable: false, above: 1.2em, {
    align(center, image(it.file, alt: it.caption, width: calc.min(it.inches / 6.7, 1) * 100%))
    v(-0.5em)
    caption(it.caption)
  }),
  signatures: it => block(breakable: false, table(
    columns: (3cm, 1fr, 1fr), inset: (x: 4pt, top: 16pt, bottom: 4pt), stroke: (x, y) => (bottom: 0.5pt + grey),
    ..it.rows.map(((role, name, when)) => (text(fill: grey, role), name, when)).flatten(),
  )),
)

#if report.lab != "" or report.address != "" or report.logo != () {
  grid(
    columns: (1fr, auto), column-gutter: 1cm,
    { strong(text(size: 11pt, report.lab)); linebreak(); report.address },
    if report.logo != () { image(bytes(report.logo), width: 4cm, height: 1.7cm, fit: "contain") },
  )
  line(length: 100%, stroke: 0.6pt + blue)
}
#block(below: 0.8em, text(size: 19pt, weight: "bold", fill: blue, report.title))
#if report.subject != "" { par(text(size: 11pt, report.subject)) }
#caption[Report #report.id, #report.issued]

#for (index, section) in report.sections.enumerate() {
  heading(numbering: "1", section.title)
  for it in section.blocks {
    (blocks.at(it.kind))(if it.at("title", default: "") == section.title { it + (title: none) } else { it })
  }
  if index == 0 and report.contents {
    heading(level: 2, outlined: false)[Contents]
    outline(title: none, depth: 1)
  }
}

#heading(numbering: "1")[Provenance]
#block(sticky: true, facts(report.origins, size: 7.5pt, columns: (1fr, 10.6cm)))
#v(0.8em)
#align(center, strong[End of report #report.id])
