// The look of every PDF. The writer appends calls to these functions.
#let grey = luma(95)

#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, body)) } else { body }
})

#let plot(name, alt) = box(image(name + ".png", alt: alt, width: 7.9cm))

#let ruled(sides, ..cells) = block(breakable: cells.pos().len() > 16 * sides.len(), stroke: (y: 0.7pt), table(
  columns: sides.len(), align: sides, inset: (x: 6pt, y: 3.2pt),
  stroke: (_, row) => if row == 0 { (bottom: 0.4pt) }, ..cells,
))

// A question starts on the next page unless there is room for more than its first lines.
#let section(title, aside, room: 4.5cm) = {
  block(sticky: true, breakable: false, above: 1.9em, below: 0.9em, width: 100%, inset: (bottom: room))[
    #text(12pt, weight: "bold", title) #h(1fr) #text(10pt, aside)
  ]
  v(-room)
}

#let item(label, aside, body, keep: true, gap: 1.2em) = block(breakable: not keep, above: gap, below: gap, grid(
  columns: (1.9em, 1fr, if aside == "" { 0pt } else { 4.9em }),
  label, body, align(right, text(9.5pt, fill: grey, aside)),
))

#let answer(slot, lines, working) = {
  v(working * 0.62cm)
  align(right, rect(
    width: if lines == 1 { 7.5cm } else { 100% }, height: 0.45cm + lines * 0.62cm,
    stroke: 0.5pt, radius: 1.5pt, inset: 3pt,
    align(left + top, text(7.5pt, fill: luma(60), slot)),
  ))
}

#let exam(title, course, fields, footer, paper, body) = {
  set document(title: title)
  set text(font: ("New Computer Modern", "Libertinus Serif", "DejaVu Sans"), size: 10.5pt)
  set page(paper: paper, margin: (x: 2.2cm, top: 2cm, bottom: 2.2cm), footer: context text(8.5pt, fill: grey)[
    #footer #h(1fr) Page #counter(page).display() of #counter(page).final().first()
  ])
  set par(leading: 0.6em, spacing: 0.95em)
  set math.mat(column-gap: 0.9em)
  show raw.where(block: true): it => pad(left: 1em, fitted(text(8.5pt, it)))
  align(center)[#text(11pt, course) \ #v(0.2em) #text(17pt, weight: "bold", title)]
  v(0.8em)
  grid(columns: (auto, 3fr, auto, 2fr), column-gutter: (0.6em, 2em, 0.6em), row-gutter: 1.1em,
    ..fields.map(((label, value)) => (
      text(fill: grey, label), if value == "" { box(width: 100%, height: 0.9em, stroke: (bottom: 0.5pt)) } else { value },
    )).flatten())
  line(length: 100%, stroke: 0.8pt)
  body
}
