#import "style.typ": *
#import "figures.typ": *
#show: rapport.with(titre: "Blocus et Abalone : rapport de projet")

#page(header: none, footer: none, fill: nuit, {
  set text(font: "Inter", fill: pale)
  set par(justify: false)
  v(2.6cm)
  text(size: 52pt, weight: "bold")[Blocus]
  v(-1.2cm)
  text(size: 17pt, fill: ambre)[Deux jeux d'espace et de patience]
  v(1.5cm)
  box(radius: 8pt, clip: true, stroke: 0.8pt + ardoise, image("captures/hint.png"))
  v(1fr)
  text(size: 15pt, weight: "bold")[Rapport de projet]
  v(0pt)
  [Jouer, étudier et programmer Blocus et Abalone :\ le programme, ses données, son intelligence artificielle et ses mesures.]
  v(1cm)
})

#outline(title: [Table des matières], indent: auto)
#pagebreak()

= Introduction

Ce projet est un logiciel de bureau consacré à deux jeux de stratégie à deux joueurs, sans hasard
ni information cachée. Leurs règles tiennent en quelques lignes ; bien y jouer est une autre affaire.

*Blocus* se joue sur une grille carrée de 3 à 9 cases de côté. Chaque joueur pose d'abord son pion
où il le souhaite. Ensuite, un tour comporte deux temps obligatoires : avancer sur l'une des huit
cases voisines, puis _condamner_ une case libre, qui disparaît pour le reste de la partie. Celui qui
ne peut plus avancer a perdu. Le plateau rétrécit à chaque tour : la partie est donc courte et n'est
jamais nulle. En revanche, le choix est immense, puisque huit pas et près de cinquante cases à
condamner font déjà plus de trois cents coups sur le plateau 7×7.

*Abalone* oppose quatorze boules noires à quatorze boules blanches sur un hexagone de 61 cases. On
déplace d'une case une, deux ou trois boules alignées, en ligne ou latéralement. Une ligne peut
pousser une ligne adverse plus courte : c'est le _sumito_. À nombre égal, rien ne bouge : c'est le
_pac_. Le premier qui éjecte six boules adverses gagne. Les coups sont moins nombreux qu'à Blocus,
mais une partie dépasse souvent cent demi-coups, et une position peut se répéter.

Le programme s'adresse à trois publics. Le joueur attend un jeu agréable et un adversaire à sa
mesure. L'auteur de moteurs attend de la force, un protocole ouvert et des chiffres vérifiables. Le
programmeur, enfin, doit pouvoir ouvrir le code et s'y retrouver. Il est écrit en Python ; la
bibliothèque Arcade dessine la fenêtre, et une extension en Cython calcule les coups.

Ce rapport présente les fonctionnalités, puis la structure du programme et les données d'une partie
en cours. Il décrit ensuite l'intelligence artificielle et ce que les mesures en disent, avant de
revenir sur les difficultés rencontrées et sur les limites du résultat.

= Fonctionnalités

== Choisir et jouer une partie

Le menu (@menu) réunit tous les choix : le jeu, la taille du plateau ou l'une des neuf dispositions
d'Abalone, un ou deux joueurs, le niveau, le camp et la pendule. Ces choix sont retenus d'un
lancement à l'autre.

#captures(largeur: 76%, [Le menu.], "home-abalone") <menu>

Pendant la partie, une phrase indique toujours qui doit jouer et ce qu'on attend de lui. Les cases
permises sont marquées, le survol montre l'effet d'un clic, et un geste refusé est expliqué :
« Trois contre trois : c'est un pac ». À Blocus, on clique sur la case d'arrivée, ou l'on y fait
glisser le pion, puis sur la case à condamner, qui se fend et tombe. À Abalone, une boule
sélectionnée s'entoure de flèches ; celles qui se trouvent devant elle la suivent (@partie).

#captures(largeur: 80%, [Une boule sélectionnée, dans une partie à la pendule.], "abalone") <partie>

Deux aides sont facultatives (@aides). L'_indice_ dessine le coup que jouerait le moteur à pleine force, quel
que soit le niveau de l'adversaire. Le _territoire_ montre quel pion atteint chaque case le premier ;
à Abalone, il laisse la place aux _menaces_, qui signalent les boules exposées à une éjection.

#captures(largeur: 80%, [Un indice, et le territoire de chaque pion.], "hint") <aides>

L'écran de fin laisse le plateau en vue, dit qui a gagné et pourquoi, rappelle les résultats obtenus
à ce niveau et propose le suivant après trois victoires en cinq parties. Chaque demi-coup est
enregistré dès qu'il est joué : après une coupure de courant, « Continuer » reprend la partie, avec
sa pendule. Toutes les parties restent consultables (@fin), et l'on peut en ouvrir d'autres en
déposant un fichier sur la fenêtre.

#captures([La fin d'une partie, et la liste des parties jouées.], "result", "past-games") <fin>

== Comprendre ses erreurs

Le _bilan_ évalue toute la partie en quelques secondes (@bilan). Une courbe retrace les chances de
gain ; les imprécisions, les erreurs et les gaffes y sont marquées, avec le coup qu'il fallait
préférer. L'explication est calculée sur la position : le programme compare les sorties, le
territoire ou les boules exposées après le coup joué et après le meilleur. Quand la position est
résolue, il désigne le tour où la partie s'est perdue.

#captures(largeur: 88%, [Le bilan : chances de gain, jugement du coup et trois meilleures suites.],
  "review") <bilan>

Le plateau reste jouable : on essaie un coup, on suit la variante, puis on revient à la partie.
« Corriger mes erreurs » transforme chaque faute en exercice, et l'éditeur permet de composer
n'importe quelle position pour l'analyser ou la jouer.

== Apprendre et s'entraîner

Six leçons par jeu enseignent les règles sur le vrai plateau (@lecon). Viennent ensuite plus de
trois cents problèmes, tirés de parties du moteur contre lui-même et classés par difficulté
(@problemes). Chacun est démontré contre toute défense. Tout coup qui gagne aussi vite est accepté ;
un essai manqué reçoit sa réfutation.

#captures([Une leçon sur le pac, et l'éditeur de position.], "lesson-abalone-4", "editor-abalone") <lecon>
#captures([La liste des problèmes, et un essai réfuté.], "puzzles-blocus", "puzzle-blocus-tried") <problemes>

== Confort et accessibilité

Le jeu parle français ou anglais, selon le système, et change de langue sans redémarrer. Un seul
écran règle le volume, la vitesse des animations, le plein écran, les coordonnées et les noms. Tout
se fait aussi au clavier ; les raccourcis sont des lettres, qui ne changent pas entre AZERTY et
QWERTY. Les deux pions diffèrent par leur forme autant que par leur couleur, et un test vérifie sur
les écrans réels que le contraste du texte atteint 4,5 pour 1. Sans écran graphique, la partie se
joue dans le terminal.

= Structure du programme

Le programme est découpé en six couches (@couches). Chacune n'utilise que celles du dessous, et un
contrôle automatique refuse toute dépendance en sens inverse. Les règles ignorent donc l'affichage,
et tout ce qui fait une partie, de la pendule au bilan, se teste sans ouvrir de fenêtre.

#figure(architecture, caption: [Les couches du programme, et ses deux moteurs.]) <couches>

*Deux jeux, un seul exemplaire du reste.* Un jeu fournit ses règles, son évaluation et le dessin de
son plateau. La recherche, les fichiers, le protocole et les écrans sont écrits une seule fois. Les
règles ne se bornent pas à accepter un coup : elles décrivent ses _effets_ (telle pièce glisse, telle
case tombe), dont se servent l'animation, l'aperçu, le son et la flèche de l'indice.

*Le moteur vit dans un autre processus.* La fenêtre lui parle en UGI, un protocole textuel public,
et ne l'attend jamais. Une recherche ne peut donc pas figer une animation, et un moteur qui s'arrête
est relancé sans que la partie en souffre. Les conseils viennent d'un second processus : demander un
indice ne change rien au jeu de l'adversaire.

*Chaque écran se repeint d'après son état.* Aucun bouton ne garde de mémoire, et une animation n'est
qu'une fonction du temps écoulé. Le programme compare ensuite cette image à la précédente et ne
redessine que la différence ; si rien n'a changé, il ne dessine rien.

*Le moteur rapide a un jumeau lisible.* L'extension Cython est doublée d'une version en Python pur,
qui prend le relais en l'absence de compilateur. Les tests exigent des deux les mêmes coups, la même
évaluation et la même valeur à profondeur égale.

= Les données d'une partie en cours

== Cases et ensembles de cases

Dans les deux jeux, une case se nomme par une lettre et un chiffre. Le programme la représente par
deux entiers comptés à partir de zéro, et lui donne pour numéro dix fois le premier, plus le second :
c3 porte le numéro 22 (@plateaux). Un ensemble de cases est alors un seul entier, dont le bit de
rang _n_ vaut 1 si la case _n_ en fait partie. Un tel _masque_ tient sur 90 bits.

#figure(
  grid(columns: 2, gutter: 28pt, align: horizon, plateau-carre, plateau-hexagonal),
  caption: [Les numéros des cases. À gauche, Ambre en c3, Bleu en d2 et la case b4 condamnée. À
    droite, trois boules noires peuvent pousser la boule blanche c6.],
) <plateaux>

L'intérêt de cette numérotation est que se déplacer revient à ajouter une constante : 1, 9, 10 ou 11,
en plus ou en moins, sur la grille ; 1, 10 ou 11 sur l'hexagone. Décaler un masque déplace donc toutes
ses cases à la fois. Comme aucun numéro ne finit par 9, une pièce qui sort d'un côté ne peut pas
réapparaître de l'autre.

== La position

Une position est _immuable_ : jouer un coup en crée une nouvelle. Annuler ne demande donc aucun
calcul, et l'écran, le bilan et la sauvegarde peuvent partager les mêmes positions sans risque.

#tableau((auto, auto, 1fr, auto), [Une position de Blocus, celle de la @plateaux.],
  ([Donnée], [Type], [Valeurs possibles], [Exemple]),
  [Taille], [entier], [de 3 à 9], [5],
  [Cases ouvertes], [masque], [toutes les cases non condamnées], [toutes sauf la 13],
  [Pions], [deux masques], [une case, ou aucune avant la pose], [22 et 31],
  [Trait], [camp], [premier ou second joueur], [second],
)

#tableau((auto, auto, 1fr, auto), [Une position d'Abalone.],
  ([Donnée], [Type], [Valeurs possibles], [Au départ]),
  [Boules], [deux masques], [au plus 14 cases par camp], [14 et 14],
  [Boules gagnées], [deux entiers], [de 0 à 6], [0 et 0],
  [Trait], [camp], [Noir ou Blanc], [Noir],
  [Demi-coups sans éjection], [entier], [partie nulle à 200], [0],
  [Numéro du coup], [entier], [à partir de 1], [1],
)

Un _coup_ est simplement son texte, qui n'a qu'une orthographe. À Blocus, « d4 » pose un pion, et
« #box[d5/e6] » avance en d5 puis condamne e6. À Abalone, « c3c4 » désigne la boule arrière et sa case
d'arrivée ; « c3c5d4 » donne les deux extrémités d'un déplacement latéral, puis l'arrivée de la première.

== La suite des coups

L'histoire d'une partie est un arbre (@arbre). Chaque nœud contient une position, le coup qui y mène,
ses commentaires, son parent et ses suites, dont la première est la ligne principale. Revoir une
partie, annuler ou explorer une variante revient à déplacer un curseur dans cet arbre. C'est aussi
lui qui sait ce qu'une position ignore, par exemple qu'elle apparaît pour la troisième fois.

#figure(arbre, caption: [Le début d'une partie de Blocus, avec une variante.]) <arbre>

#tableau((auto, auto, 1fr), [Ce qu'une partie en cours ajoute à son arbre.],
  ([Donnée], [Type], [Valeurs possibles]),
  [Joueurs], [deux textes], [les noms choisis dans les réglages],
  [Niveaux], [deux entiers facultatifs], [de 1 à 8 pour l'ordinateur, rien pour une personne],
  [Pendule], [deux réels facultatifs], [les secondes qui restent à chaque camp],
  [Issue], [vainqueur et motif], [blocage, six boules, abandon, temps, accord, répétition, 200 demi-coups ; rien tant que l'on joue],
  [Geste commencé], [cases], [le pas déjà fait, ou de une à trois boules sélectionnées],
)

Sur le disque, cet arbre devient un texte proche du format PGN des échecs, muni d'un numéro de
version. Il est d'abord écrit dans un fichier temporaire, qui remplace l'ancien d'un seul coup : on
retrouve toujours l'ancienne version ou la nouvelle, jamais une moitié de chacune.

== Du clic à la case

La souris donne des pixels, comptés depuis le bas de la fenêtre. Le programme les convertit en unités
de page, indépendantes de la taille de l'écran. Il retranche ensuite la position du plateau, divise
par le pas de la grille et arrondit (@clic).

#figure(clic, caption: [Un clic sur le plateau 7×7, dans une fenêtre de 1280×800. Un second clic, sur e6, complète le coup.]) <clic>

Sur l'hexagone, les rangées sont distantes de $sqrt(3) slash 2$ pas et décalées d'un demi-pas. Arrondir
séparément les deux coordonnées se tromperait près des coins des cases ; le programme compare donc
la case ainsi estimée à ses six voisines, et retient celle dont le centre est le plus proche. Le
clavier emprunte le même chemin : la touche Entrée vaut un clic au centre de la case choisie.

= L'intelligence artificielle

== Chercher

Le moteur explore l'arbre des coups par un algorithme alpha-bêta, à une profondeur qui augmente tant
qu'il lui reste du temps. Une table retient les positions déjà vues, et les coups prometteurs sont
essayés d'abord, ce qui permet d'écarter les autres plus tôt. Les coups tardifs sont examinés moins
profondément. Sur plusieurs cœurs, des recherches parallèles partagent la même table.

À Blocus, la difficulté est le nombre de coups. Le moteur ne condamne d'ordinaire que les cases
voisines de l'adversaire, plus une case lointaine, qui lui sert de coup d'attente. Si tout perd, il
élargit son choix avant de renoncer. Cette sélection reste une approximation : un gain n'est annoncé
comme certain qu'après une seconde recherche, qui n'omet aucun coup.

== Évaluer

Au bout de chaque ligne, il faut estimer la position. À Blocus, le moteur compte les sorties de chaque
pion et son territoire, obtenu en « inondant » le plateau depuis les deux pions à la fois. À Abalone,
il mesure les boules gagnées, le centre, la cohésion, la mobilité et le danger au bord. Un petit
réseau de neurones, en nombres entiers, corrige cette somme d'après les cases elles-mêmes. Tous les
poids sont appris sur des parties du moteur contre lui-même.

== Jouer parfaitement

Quand il reste au plus vingt cases ouvertes, Blocus peut être résolu pendant la partie. Pour chaque
sous-ensemble de ces cases, du plus petit au plus grand, le solveur note les placements des deux pions
qui sont perdants. La mémoire nécessaire double à chaque case supplémentaire. Une petite bibliothèque,
calculée à l'avance, couvre le début du 5×5 : au niveau 8, le moteur ne laisse donc jamais échapper
un gain jusqu'à cette taille.

== Force et vitesse

Les mesures viennent d'une machine virtuelle à deux cœurs (Intel Xeon à 2,8 GHz). Le moteur de
référence est un alpha-bêta classique, écrit en C++, qui n'a jamais servi à l'apprentissage. Chaque
ouverture, tirée au hasard, est jouée une fois avec chaque camp.

#tableau(5, alignement: (left, right, right, right, right),
  [Résultats contre le moteur de référence. Entre parenthèses, l'intervalle de confiance à 95 %.],
  ([Jeu], [Temps par coup (ms)], [Parties], [Score], [Temps utilisé (ms)]),
  ..mesures("Game | Ms a move").flatten(),
) <force>

Le moteur reste le plus fort même avec dix fois moins de temps (@force). Il ne le doit pas à sa
vitesse brute, voisine de celle de la référence (@vitesse), mais à son évaluation et au tri des
coups, qui lui font voir environ deux fois plus loin.

#tableau(4, alignement: (left, right, right, right),
  [Vitesse sur un cœur (M : millions), et profondeur atteinte en une seconde, en demi-coups.],
  ([Moteur], [Coups dénombrés par seconde], [Nœuds par seconde], [Profondeur]),
  ..mesures("Engine | Perft").map(ligne => ligne.slice(0, 4)).flatten(),
) <vitesse>

== Huit niveaux

Un bon adversaire n'est pas seulement fort. Les sept premiers niveaux disposent d'un nombre fixe de
nœuds, et non d'un temps, afin de jouer de même sur toute machine. Ils tirent leur coup au sort, avec
une probabilité qui décroît quand le coup est moins bon. Les plus faibles ne regardent pas la réponse
adverse, comme un débutant. Les réglages visent un écart régulier : chaque niveau gagne environ quatre
parties sur cinq contre le précédent (@niveaux).

#tableau(4, alignement: (left, right, right, right),
  [Score de chaque niveau. Le joueur glouton prend le meilleur gain immédiat. Les matchs du niveau 8
    sont courts : leur nombre de parties est entre parenthèses.],
  ([Niveau], [Blocus 7×7], [Blocus 9×9], [Abalone]),
  ..mesures("Level | Blocus").flatten()
    .map(c => c.replace("random", "le hasard").replace("greedy", "le glouton")),
) <niveaux>

== Juger un coup

Le bilan cherche le meilleur coup de chaque position, puis examine le coup joué à la même profondeur.
Une courbe, ajustée sur des parties du moteur, convertit les deux notes en chances de gain.
Perdre 5 points de chances est une imprécision, 10 une erreur, 20 une gaffe. Un coup qui laisse une
position largement gagnante n'est donc pas blâmé, même s'il en existait un plus rapide.

= Conclusion

Le programme atteint son but : on y apprend les deux jeux, on y trouve un adversaire à sa taille et
l'on comprend ensuite où la partie a basculé. Trois difficultés ont été particulièrement instructives.

*Une simplification raisonnable peut être fausse.* Ne condamner que les cases voisines de l'adversaire
semble aller de soi. Pourtant, quand les pions se touchent, ces cases sont aussi les nôtres, et le bon
coup consiste parfois à ne rien abîmer. Sans coup d'attente, le moteur voyait un gain imaginaire dans
une partie sur trois, tout en battant nettement la référence. Aucun match ne l'avait révélé : il a
fallu confronter ses prévisions à l'issue des parties.

*Affaiblir un moteur est un travail à part entière.* À Abalone, les parties sont si longues que le
moindre avantage régulier finit par l'emporter : soigner un seul coup sur cinq suffit à gagner 98 %
des parties contre un joueur toujours distrait. Des écarts supportables demandent des fautes rares mais franches, plutôt qu'une imprécision
constante. Les niveaux y diffèrent donc par la fréquence de leurs étourderies.

*La fluidité se gagne en ne dessinant pas.* Sans carte graphique, repeindre toute la fenêtre prend
plus de temps qu'une image n'en laisse. Ne redessiner que ce qui change rend les coups fluides et
laisse le processeur presque au repos ; les fondus entre écrans, qui touchent tous les pixels, restent
plus lents.

Les limites sont connues. À Abalone, l'écart entre les niveaux 7 et 8 est bien plus grand que
les autres. Les niveaux et les chances de gain sont étalonnés entre programmes, et non sur des
joueurs humains. La force n'est mesurée que contre un seul moteur, désormais trop faible à Abalone pour
servir d'étalon. Un second cœur apporte peu. Enfin, le logiciel n'a été essayé que sous Linux.

Deux suites s'imposent : confronter les niveaux à de vrais joueurs, et résoudre Blocus 6×6. Ses
36 cases sont hors de portée du solveur actuel, qui demande déjà 7 Go pour 26 ; il faudra une autre
idée, et non une plus grosse machine.
