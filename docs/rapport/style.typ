// La mise en page du rapport, et la lecture des mesures dans le manuel.

#let nuit = rgb("12161f")
#let ardoise = rgb("3c4761")
#let ambre = rgb("ffb43c")
#let bleu = rgb("4cc2ff")
#let pale = rgb("eef1f8")

#let rapport(titre: "", corps) = {
  set document(title: titre, date: none)
  set text(lang: "fr", font: "Libertinus Serif", size: 11.5pt)
  set par(justify: true, leading: 0.66em)
  set heading(numbering: "1.1")
  set page(
    paper: "a4",
    margin: (x: 2.3cm, top: 2.6cm, bottom: 2.4cm),
    header: context {
      let chapitres = query(heading.where(level: 1, outlined: true)).filter(chapitre => {
        let (page, y) = chapitre.location().position()
        page < here().page() or (page == here().page() and y < 4cm)
      })
      set text(font: "Inter", size: 8pt, fill: ardoise)
      [#titre #h(1fr) #if chapitres.len() > 0 { chapitres.last().body }]
      v(-5pt)
      line(length: 100%, stroke: 0.4pt + ardoise)
    },
    footer: context align(center, text(font: "Inter", size: 8pt, fill: ardoise,
      counter(page).display("1 / 1", both: true))),
  )
  show heading: set text(font: "Inter", fill: nuit)
  show heading.where(level: 1): set text(size: 16pt)
  show heading.where(level: 1): set block(above: 1.7em, below: 0.9em)
  show heading.where(level: 2): set text(size: 11.5pt)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
  show figure: set block(above: 1.3em, below: 1.3em)
  show figure.caption: set text(size: 9.5pt)
  show regex("[ ][:;?!%»]"): signe => [~#signe.text.last()]
  show "« ": [«~]
  corps
}

#let tableau(colonnes, legende, alignement: left, entete, ..cellules) = figure(
  caption: legende,
  {
    set text(size: 10pt)
    set par(justify: false)
    table(
      columns: colonnes,
      align: alignement,
      inset: (x: 7pt, y: 4.5pt),
      stroke: (_, y) => (bottom: if y == 0 { 0.7pt + nuit } else { 0.3pt + pale.darken(18%) }),
      table.header(..entete.map(strong)),
      ..cellules,
    )
  },
)

#let captures(legende, largeur: 100%, ..noms) = figure(
  caption: legende,
  block(width: largeur, grid(
    columns: (1fr,) * noms.pos().len(),
    gutter: 6pt,
    ..noms.pos().map(nom => box(radius: 4pt, clip: true, image("captures/" + nom + ".png"))),
  )),
)

// Les lignes du tableau d'une page du manuel dont l'en-tête commence ainsi, nombres à la française.
#let mesures(page, debut) = {
  let lignes = ("| " + debut + read("../" + page + ".md").split("\n| " + debut).at(1))
    .split("\n\n").first().trim().split("\n").slice(2)
  lignes.map(ligne => ligne.split("|").slice(1, -1).map(cellule => cellule.trim()
    .replace(regex("(\d),(\d)"), m => m.captures.join("\u{a0}"))
    .replace(".", ",").replace("%", "\u{a0}%")
    .replace("native", "natif").replace("Belgian Daisy", "marguerite belge")
    .replace("first to three", "à trois boules").replace("Standard", "disposition standard")))
}
