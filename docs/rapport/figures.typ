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
    [*Pixels*\ (470 ; 490)], [*Unités de page*\ (441 ; 291)], [*En cases*\ (3,2 ; 4,2)],
    [*Case*\ d5], [*Coup*\ d5/e6],
  )
  for (rang, etape) in etapes.enumerate() {
    cadre(93pt * rang, 4pt, 76pt, 40pt, etape, fond: if rang == 4 { ambre } else { pale })
    if rang > 0 { fleche((93pt * rang - 17pt, 24pt), (93pt * rang, 24pt)) }
  }
})

#let architecture = box(width: 450pt, height: 279pt, {
  let couches = (
    ([*cli* · commandes, partie dans le terminal],),
    ([*ui* · fenêtre : écrans, plateaux, sons],),
    ([*web* · édition pour navigateur], [*net* · amis, tournois]),
    ([*app* · contrôleurs, gestes],),
    ([*coach* · explications, indices, révisions, statistiques],),
    ([*career* · échelle, classement, leçons, problèmes],),
    ([*study* · bilan, analyse, explorateur],),
    ([*env* · PettingZoo], [*match* · matchs], [*storage* · fichiers]),
    ([*session* · arbitre, pendule, joueurs],),
    ([*engine* · recherche, force, preuves, protocole],),
    ([*records* · arbre des coups, lecture, écriture],),
    ([*words* · vocabulaire des règles],),
    ([*rules* · positions, coups, notations],),
  )
  for (rang, paquets) in couches.enumerate() {
    let pas = 253pt / paquets.len()
    for (colonne, paquet) in paquets.enumerate() {
      cadre(20pt + pas * colonne, 21.5pt * rang, pas - 3pt, 18.5pt, paquet,
        fond: if rang == 3 { ambre } else { pale })
    }
  }
  fleche((12pt, 0pt), (12pt, 276pt))
  place(dx: -60pt, dy: 123pt, rotate(-90deg, box(width: 120pt, height: 30pt,
    etiquette(60pt, 15pt, [sens des dépendances]))))
  let dehors = bleu.lighten(55%)
  fleche((270pt, 52pt), (335pt, 52pt))
  etiquette(301pt, 44pt, [WebSocket])
  cadre(335pt, 35pt, 115pt, 34pt, [*Navigateur*\ d'un invité], fond: dehors)
  etiquette(392pt, 139.5pt, [Processus fils])
  let fils = (
    [*Adversaire*\ joue à sa force], [*Analyse*\ indices, bilan, étude],
    [*Autre moteur*\ joue ou analyse],
  )
  for (rang, corps) in fils.enumerate() {
    cadre(335pt, 147.5pt + 38pt * rang, 115pt, 34pt, corps, fond: dehors)
    fleche((270pt, 202.5pt), (335pt, 164.5pt + 38pt * rang))
  }
  etiquette(292pt, 177.5pt, [UGI])
})

#let arbitre = box(width: 440pt, height: 82pt, {
  let joueurs = ([Une personne], [Un moteur], [Un ami distant])
  let auditeurs = ([Animation], [Sauvegarde, classement], [Envoi aux navigateurs])
  for (rang, (joueur, auditeur)) in joueurs.zip(auditeurs).enumerate() {
    let y = 11pt + 30pt * rang
    cadre(0pt, y - 11pt, 110pt, 22pt, joueur)
    fleche((110pt, y), (175pt, 31pt + 10pt * rang))
    fleche((265pt, 31pt + 10pt * rang), (330pt, y))
    cadre(330pt, y - 11pt, 110pt, 22pt, auditeur)
  }
  cadre(175pt, 19pt, 90pt, 44pt, [*Arbitre*\ coups, pendule,\ résultat], fond: ambre)
  etiquette(148pt, 7pt, [actions])
  etiquette(290pt, 7pt, [événements])
})
