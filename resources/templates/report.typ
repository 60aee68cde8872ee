// Sets any report document. All content arrives as JSON strings, which Typst never reads as markup.
#let report = json("report.json")

#let ink = rgb("#1b1f24")
#let grey = rgb("#555c66")
#let pale = rgb("#c4c9d0")
#let blue = rgb("#17507e")
#let red = rgb("#a8281e")

#let full-figure-inches = 6.7 // a figure of this width fills the line
#let most-unbroken-rows = 12 // a longer table may run over to the next page

// Type

#set document(title: report.title + " " + report.id, author: report.lab)
#set text(font: report.fonts, size: 9pt, fill: ink, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.55em, spacing: 0.9em)
#set list(indent: 2pt, spacing: 0.65em)

// A long name with no space in it would overprint its neighbour. An empty box lets the line break.
#let breakable(word) = word.text.clusters().chunks(6).map(array.join).join(box())
#show regex("[^\s]{40,}"): breakable

#show heading: set text(fill: blue)
#show heading.where(level: 1): set text(size: 12pt)
#show heading.where(level: 1): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 2): set text(size: 9.5pt, fill: ink)

#let caption(body) = text(size: 8pt, fill: grey, body)

// The page

#let stamp(word) = box(
  stroke: 1pt + red,
  inset: (x: 4pt, y: 3pt),
  text(fill: red, weight: "bold", size: 8pt, word),
)

#set page(
  paper: report.paper,
  margin: (x: 2cm, top: 2.3cm, bottom: 2.1cm),
  header: grid(
    columns: (1fr, auto),
    align: horizon,
    caption(report.title),
    report.stamps.map(stamp).join(h(4pt)),
  ),
  footer: context {
    set text(size: 8pt, fill: grey)
    line(length: 100%, stroke: 0.4pt + pale)
    v(-0.4em)
    [#report.id #h(1fr) #report.software #h(1fr) Page #counter(page).display("1 of 1", both: true)]
  },
)

// The blocks of a section

#let paragraph-block(data) = {
  if data.emphasis {
    block(width: 100%, inset: 8pt, fill: luma(244), stroke: (left: 2pt + blue), text(size: 10pt, data.text))
  } else {
    par(data.text)
  }
}

#let facts(rows, size: 9pt, columns: (4.4cm, 1fr)) = {
  set text(size: size)
  let cells = ()
  for (name, value) in rows {
    cells += (text(fill: grey, name), value)
  }
  grid(columns: columns, column-gutter: 8pt, row-gutter: 0.7em, ..cells)
}

#let table-grid(data) = {
  let alignment(column, row) = {
    let across = if data.numeric.at(column) { right } else { left }
    let down = if row == 0 { bottom } else { top }
    across + down
  }
  let cells = data.rows.enumerate().map(((index, row)) => {
    if index in data.bold-rows { row.map(strong) } else { row }
  })
  table(
    columns: data.widths.map(width => width * 1fr),
    align: alignment,
    inset: (x: 4pt, y: 3.5pt),
    stroke: (column, row) => (bottom: if row == 0 { 0.7pt + ink } else { 0.3pt + pale }),
    table.header(..data.columns.map(strong)),
    ..cells.flatten(),
  )
}

#let table-block(data, section-title) = {
  set text(size: 8pt)
  show regex("[^\s]{18,}"): breakable
  let is-short = data.rows.len() <= most-unbroken-rows
  let has-note = data.note != ""
  // A sticky block stays on the page of what follows it.
  if data.title != section-title {
    block(sticky: true, above: 1.4em, below: 0.5em, text(size: 9pt, weight: "bold", data.title))
  }
  block(sticky: has-note and is-short, breakable: not is-short, below: 0.7em, table-grid(data))
  if has-note {
    caption(data.note)
  }
}

#let plot-block(data) = block(breakable: false, above: 1.2em, {
  let width = calc.min(data.inches / full-figure-inches, 1) * 100%
  align(center, image(data.file, alt: data.caption, width: width))
  v(-0.5em)
  caption(data.caption)
})

#let signatures-block(data) = {
  let cells = ()
  for (role, name, when) in data.rows {
    cells += (text(fill: grey, role), name, when)
  }
  block(breakable: false, table(
    columns: (3cm, 1fr, 1fr),
    inset: (x: 4pt, top: 16pt, bottom: 4pt),
    stroke: (column, row) => (bottom: 0.5pt + grey),
    ..cells,
  ))
}

#let section-body(section) = {
  let setters = (
    paragraph: paragraph-block,
    subheading: data => heading(level: 2, outlined: false, data.text),
    bullets: data => list(..data.items),
    facts: data => facts(data.rows),
    table: data => table-block(data, section.title),
    plot: plot-block,
    signatures: signatures-block,
  )
  for data in section.blocks {
    let set-block = setters.at(data.kind)
    set-block(data)
  }
}

// The report

#let has-logo = report.logo != ()
#if report.lab != "" or report.address != "" or has-logo {
  grid(
    columns: (1fr, auto),
    column-gutter: 1cm,
    {
      strong(text(size: 11pt, report.lab))
      linebreak()
      report.address
    },
    if has-logo { image(bytes(report.logo), width: 4cm, height: 1.7cm, fit: "contain") },
  )
  line(length: 100%, stroke: 0.6pt + blue)
}
#block(below: 0.8em, text(size: 19pt, weight: "bold", fill: blue, report.title))
#if report.subject != "" { par(text(size: 11pt, report.subject)) }
#caption[Report #report.id, #report.issued]

#for (index, section) in report.sections.enumerate() {
  heading(numbering: "1", section.title)
  section-body(section)
  if index == 0 and report.contents {
    heading(level: 2, outlined: false)[Contents]
    outline(title: none, depth: 1)
  }
}

#heading(numbering: "1")[Provenance]
#block(sticky: true, facts(report.origins, size: 7.5pt, columns: (1fr, 10.6cm)))
#v(0.8em)
#align(center, strong[End of report #report.id])
