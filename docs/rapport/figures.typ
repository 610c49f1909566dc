// Les schémas du rapport.
#import "style.typ": *

#let etiquette(x, y, corps, taille: 8pt, encre: nuit) = place(dx: x - 60pt, dy: y - 15pt,
  box(width: 120pt, height: 30pt, align(center + horizon,
    par(justify: false, text(font: "Inter", size: taille, fill: encre, corps)))))
#let disque(x, y, rayon, ..style) = place(dx: x - rayon, dy: y - rayon, circle(radius: rayon, ..style))
#let fleche(de, vers, encre: ardoise) = {
  let angle = calc.atan2((vers.at(0) - de.at(0)).pt(), (vers.at(1) - de.at(1)).pt())
  let aile(a) = (vers.at(0) - 6pt * calc.cos(angle + a), vers.at(1) - 6pt * calc.sin(angle + a))
  place(line(start: de, end: vers, stroke: 0.9pt + encre))
  place(polygon(fill: encre, vers, aile(24deg), aile(-24deg)))
}
#let cadre(x, y, largeur, hauteur, corps, fond: pale) = place(dx: x, dy: y,
  box(width: largeur, height: hauteur, radius: 4pt, fill: fond, stroke: 0.5pt + ardoise,
    align(center + horizon, par(justify: false, leading: 0.5em, text(font: "Inter", size: 8pt, corps)))))
#let lettres = "abcdefghi".clusters()

#let plateau-carre = box(width: 180pt, height: 190pt, {
  for colonne in range(5) {
    etiquette(34pt + 32pt * colonne, 180pt, lettres.at(colonne))
    etiquette(7pt, 154pt - 32pt * colonne, str(colonne + 1))
    for rangee in range(5) {
      let numero = 10 * colonne + rangee
      let fond = ("22": ambre, "31": bleu, "13": nuit).at(str(numero), default: pale)
      cadre(19pt + 32pt * colonne, 139pt - 32pt * rangee, 30pt, 30pt, fond: fond,
        text(fill: if fond == nuit { white } else { nuit }, str(numero)))
    }
  }
})

#let plateau-hexagonal = box(width: 230pt, height: 200pt, {
  let centre(rangee, diagonale) = (
    122pt + 23pt * (diagonale - 4 - (rangee - 4) / 2), 94pt - 19.9pt * (rangee - 4))
  for rangee in range(9) {
    etiquette(..centre(rangee, calc.max(0, rangee - 4) - 0.9), lettres.at(rangee))
    etiquette(..centre(calc.max(0, rangee - 4) - 0.95, rangee), str(rangee + 1))
    for diagonale in range(calc.max(0, rangee - 4), calc.min(9, rangee + 5)) {
      let numero = 10 * rangee + diagonale
      let noire = numero in (22, 23, 24)
      disque(..centre(rangee, diagonale), 10.5pt, stroke: 0.5pt + ardoise,
        fill: if noire { nuit } else if numero == 25 { white } else { pale.darken(8%) })
      etiquette(..centre(rangee, diagonale), str(numero), taille: 7pt,
        encre: if noire { white } else { nuit })
    }
  }
})

#let arbre = box(width: 440pt, height: 92pt, {
  let coups = ([départ], [d4], [d5], [c4/e5], [c5/b4], [d3/d4])
  for (rang, coup) in coups.enumerate() {
    cadre(76pt * rang, 16pt, 54pt, 24pt, coup, fond: if rang == 3 { ambre } else { pale })
    if rang > 0 { fleche((76pt * rang - 22pt, 28pt), (76pt * rang, 28pt)) }
  }
  etiquette(255pt, 7pt, [curseur])
  fleche((190pt, 40pt), (228pt, 74pt))
  cadre(228pt, 62pt, 54pt, 24pt, [e4/c5], fond: white)
  fleche((282pt, 74pt), (304pt, 74pt))
  cadre(304pt, 62pt, 54pt, 24pt, [e5/f4], fond: white)
  etiquette(392pt, 74pt, [variante])
})

#let clic = box(width: 450pt, height: 52pt, {
  let etapes = (
    [*Pixels*\ (470 ; 500)], [*Unités de page*\ (441 ; 281)], [*En cases*\ (3,2 ; 4,3)],
    [*Case*\ d5], [*Coup*\ d5/e6],
  )
  for (rang, etape) in etapes.enumerate() {
    cadre(93pt * rang, 4pt, 76pt, 40pt, etape, fond: if rang == 4 { ambre } else { pale })
    if rang > 0 { fleche((93pt * rang - 17pt, 24pt), (93pt * rang, 24pt)) }
  }
})

#let architecture = box(width: 440pt, height: 252pt, {
  let couches = (
    [*Commandes* · terminal, vérification, matchs], [*Fenêtre* · écrans, plateaux, sons],
    [*Jeu* · partie en cours, bilan, problèmes], [*Moteur* · niveaux, protocole, jeu parfait],
    [*Parties* · arbre des coups, fichiers], [*Règles* · positions, coups, notations],
  )
  for (rang, couche) in couches.enumerate() {
    cadre(0pt, 16pt + 40pt * rang, 220pt, 27pt, couche)
    if rang > 0 { fleche((110pt, 3pt + 40pt * rang), (110pt, 16pt + 40pt * rang)) }
  }
  etiquette(110pt, 5pt, [Processus de la fenêtre])
  etiquette(370pt, 45pt, [Processus fils])
  cadre(300pt, 56pt, 140pt, 40pt, [*Adversaire*\ joue à son niveau], fond: ambre.lighten(45%))
  cadre(300pt, 106pt, 140pt, 40pt, [*Conseiller*\ indices, bilan, analyse], fond: bleu.lighten(55%))
  fleche((220pt, 104pt), (300pt, 78pt))
  fleche((220pt, 114pt), (300pt, 126pt))
  etiquette(266pt, 105pt, [UGI])
  fleche((370pt, 146pt), (370pt, 176pt))
  cadre(300pt, 176pt, 140pt, 67pt,
    [Chacun cherche avec\ l'*extension Cython*\ ou, à défaut, avec\ son *jumeau en Python*], fond: white)
})
