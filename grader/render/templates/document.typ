// The look of every PDF. The writer appends calls to these functions.
#let grey = luma(95)

#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, body)) } else { body }
})

// An image that names no plot is left out, as in HTML.
#let plot(name) = none

#let lines(grey, thickness, dash, ..paths) = place(curve(
  stroke: (paint: luma(grey), thickness: thickness, dash: dash),
  ..paths.pos().map(((start, ..rest)) => (curve.move(start), ..rest.map(curve.line))).join(),
))

// A very short stroke with round ends is a dot, and far quicker than a circle.
#let stub = curve.line((0.02pt, 0pt), relative: true)
#let spots(diameter, ..centres) = place(curve(
  stroke: (paint: luma(15%), thickness: diameter, cap: "round"),
  ..centres.pos().map(curve.move).intersperse(stub), stub,
))

#let ring(diameter, (x, y)) = place(
  dx: x - diameter / 2, dy: y - diameter / 2, circle(width: diameter, stroke: 0.7pt),
)

// Sizes are chosen for a sans-serif, which looks larger than the paper's font.
#let lettering((x, y), side, size, weight, label, upward: false) = {
  let label = text(1.1 * size, weight: weight, top-edge: "baseline", label)
  if upward {
    place(center + horizon, dx: x - 50%, dy: y - 50%, rotate(-90deg, label))
  } else {
    let edge = if side == left { 0% } else if side == right { 100% } else { 50% }
    place(side + top, dx: x - edge, dy: y, label)
  }
}

#let typed(lines) = text(font: "DejaVu Sans Mono", 8.5pt, ligatures: false, lines)

#let notes(lines) = block(above: 0.7em, text(9.5pt, lines))

#let figures = 0.683em + 6.4pt
#let ruled(sides, ..cells) = block(breakable: cells.pos().len() > 16 * sides.len(), stroke: (y: 0.7pt), table(
  columns: sides.len(), align: sides, inset: (x: 6pt, y: 3.2pt),
  stroke: (_, row) => if row == 0 { (bottom: 0.4pt) }, ..cells,
))

#let panels(..tables) = block(breakable: false, width: 100%, align(center, text(
  9pt, grid(columns: tables.pos().len(), gutter: 1.2em, ..tables),
)))

// A question starts on the next page unless there is room for more than its first lines.
#let section(title, aside, room: 4.5cm) = {
  block(sticky: true, breakable: false, above: 1.9em, below: 0.9em, width: 100%, inset: (bottom: room))[
    #text(12pt, weight: "bold", title) #h(1fr) #text(10pt, aside)
  ]
  v(-room)
}

// The label and the aside hang in the margins, since a grid would lay out the body twice.
#let item(label, aside, body, gap: 1.2em) = block(
  breakable: false, width: 100%, above: gap, below: gap,
  inset: (left: 1.9em, right: if aside == "" { 0pt } else { 4.9em }),
  {
    place(dx: -1.9em, label)
    body
    if aside != "" { place(top + right, dx: 4.9em, text(9.5pt, fill: grey, aside)) }
  },
)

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
  align(center)[#text(11pt, course) \ #v(0.2em) #text(17pt, weight: "bold", title)]
  v(0.8em)
  grid(columns: (auto, 3fr, auto, 2fr), column-gutter: (0.6em, 2em, 0.6em), row-gutter: 1.1em,
    ..fields.map(((label, value)) => (
      text(fill: grey, label), if value == "" { box(width: 100%, height: 0.9em, stroke: (bottom: 0.5pt)) } else { value },
    )).flatten())
  line(length: 100%, stroke: 0.8pt)
  body
}
