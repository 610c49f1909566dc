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

Ce projet est un logiciel consacré à deux jeux de stratégie à deux joueurs, sans hasard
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
mais une partie dépasse souvent cent demi-coups, et une position peut se répéter. L'_Abalone
rapide_, plus court, s'arrête à trois boules éjectées.

Le programme s'adresse à cinq publics. Le débutant veut s'amuser dès la première minute, le joueur de
club, comprendre ses défaites, et l'organisateur, mener un tournoi sans papier. L'auteur de moteurs
attend de la force, un protocole ouvert et des chiffres vérifiables. Le programmeur, enfin, doit pouvoir
ouvrir le code et s'y retrouver. Ce code est en Python ; Arcade dessine la fenêtre, et une extension
en Cython calcule les coups. Le même code tourne aussi dans un navigateur.

Ce rapport présente les fonctionnalités, puis la structure du programme et les données d'une partie
en cours. Il décrit ensuite l'intelligence artificielle et ce que les mesures en disent, avant de
revenir sur les difficultés rencontrées et sur les limites du résultat.

= Fonctionnalités

== Gravir l'échelle

Depuis l'accueil (@accueil), un clic lance la partie. Chaque jeu a son _échelle_ de douze
personnages, dont le dernier est le moteur à pleine force. Chacun a un visage, une force et un
style : Pinch pousse tout, Shelly fuit le combat, Stella tient le centre. En battre un ouvre l'échelon
suivant et rapporte jusqu'à trois étoiles : pour une victoire, pour une victoire sans aide, puis
pour la même avec l'autre camp.

Un _classement_ Elo, propre à chaque jeu, suit les parties disputées contre le moteur, à Blocus dès
le 6×6, à Abalone en trois ou six boules. Une partie classée compte dès que chacun a joué, et reste
en cours, même si l'on quitte le programme, jusqu'à ce qu'on la termine ou l'abandonne. Après une
aide, comme un indice ou un coup annulé, une victoire ne rapporte rien, mais une défaite coûte
toujours autant. On peut aussi jouer à deux, ou composer une _partie sur mesure_ : la taille du plateau ou l'une des neuf dispositions d'Abalone, le camp, la pendule et
n'importe quelle force.

#captures(largeur: 70%, [L'accueil : le prochain adversaire, l'échelle et le classement.], "home-abalone") <accueil>

== Jouer un coup

Une phrase indique toujours qui doit jouer et ce qu'on attend de lui, et tout geste refusé est
expliqué. À Blocus, on clique sur la case d'arrivée, ou l'on y fait glisser le pion, puis sur la case
à condamner, qui se fend et tombe. À Abalone, cliquer sur ses propres boules ne fait que les
sélectionner ; c'est une case vide ou adverse qui les déplace, et des boules fantômes montrent
d'abord le résultat. Si une case peut désigner deux coups, le joueur choisit : le programme ne
devine jamais.

#captures([À gauche, une boule sélectionnée ; à droite, un indice et le territoire de chaque pion.],
  "abalone", "hint") <partie>

Deux affichages sont facultatifs (@partie). L'_indice_ donne l'idée, puis le début du coup, puis
le coup que jouerait le moteur à pleine force. Le _territoire_ montre quel pion atteint chaque case le premier ; à Abalone,
il laisse la place aux _menaces_, qui signalent les boules exposées à une éjection. L'adversaire,
lui, se rengorge ou s'inquiète selon sa propre évaluation, et commente parfois ce qui vient d'arriver.

L'écran de fin rejoue le coup gagnant, puis montre les étoiles et l'évolution du classement
(@fin). Chaque demi-coup est enregistré dès qu'il est joué : après une coupure
de courant, la partie reprend depuis l'accueil, avec sa pendule.

#captures([La fin d'une partie, et son bilan.], "result", "review") <fin>

== Comprendre ses erreurs

De la fin d'une partie, un clic mène à ses _moments clés_, trois au plus (@entraineur). Chacun nomme
la faute avec les mots d'un joueur, comme « entrer dans une impasse », colore les cases en cause et
joue la réfutation sur le plateau ; il reste alors à trouver mieux. Une victoire montre aussi son
meilleur coup. L'entraîneur distingue treize types d'erreur à Blocus et quinze à Abalone, et consacre
une courte leçon à chacun.

#captures([Un moment clé, et les statistiques d'un joueur.], "story-blocus", "report") <entraineur>

Les parties sont analysées en arrière-plan, jamais pendant que l'on joue. Les _statistiques_ en tirent,
pour soi ou pour tout joueur de la bibliothèque, le score par camp, par ouverture et par adversaire,
ainsi que les erreurs qui coûtent le plus et leur tendance. Enfin, « Réviser » soumet de nouveau au joueur les
positions où il s'est trompé, tournées ou reflétées, à des intervalles qui s'allongent tant qu'il
répond juste. Les lignes de son répertoire d'ouvertures reviennent de la même façon.

== Étudier

Un seul écran sert à revoir, à annoter et à analyser une partie (@etude). Tout coup essayé ouvre une
variante, que l'on peut commenter, illustrer de flèches, remonter ou supprimer. Chaque modification,
réversible, est aussitôt enregistrée, sans toucher au fichier d'origine. Un éditeur permet de composer
n'importe quelle position, pour l'analyser ou la jouer.

Le _bilan_ évalue toute la partie. Une courbe retrace les chances de gain ; les imprécisions, les
erreurs et les gaffes y sont marquées, avec leur explication et le coup qu'il fallait préférer.
« Corriger mes erreurs » transforme chaque faute en exercice.

#captures(largeur: 80%, [L'étude : les variantes, le moteur et l'explorateur.], "study") <etude>

La _bibliothèque_ réunit les parties jouées, les études et les archives importées. On y cherche par
joueur, tournoi, date, résultat ou position. Pour la position affichée, l'_explorateur_ donne les
coups joués, leur fréquence et leurs résultats, en regroupant les transpositions et les symétries.

== Apprendre et s'entraîner

Six petites positions par jeu enseignent les règles sur le vrai plateau, et mènent au premier adversaire.
Viennent ensuite plus de sept cents problèmes, tirés de parties du moteur contre lui-même : gagner
la partie, gagner une boule ou en sauver une (@problemes). Chacun est démontré contre toute
défense ; tout coup juste est accepté, et un essai manqué reçoit sa réfutation. On les aborde à son
niveau, par thème, en _sprint_ de trois minutes, ou par le _problème du jour_, le même pour tous.

#captures([Le choix des problèmes, et un essai réfuté.], "puzzles-abalone", "puzzle-blocus-tried") <problemes>

== Inviter un ami, organiser un tournoi

« Inviter un ami » affiche un lien et son code QR (@ami). L'invité l'ouvre dans un navigateur, sur
son téléphone par exemple, sans compte ni installation ; un autre lien permet de regarder. La partie
survit à une page rechargée, à une connexion perdue et même à l'arrêt de l'hôte. L'invitation se
limite au réseau local ; pour un club, `blocus serve` lance le même serveur sans fenêtre.

#captures([Une invitation, puis une partie vue par l'hôte : l'invitée propose la nulle.], "invitation-blocus", "friend-offer") <ami>

Ce serveur organise aussi des _tournois_, au système suisse ou toutes rondes. Les joueurs scannent un
seul code et donnent leur nom ; leur page les conduit ensuite à chaque partie. L'organisateur lance les
rondes, admet un retardataire, corrige un résultat ou inscrit l'ordinateur, tandis qu'un grand écran
montre les plateaux et le classement (@tournoi). L'appariement suisse est un couplage de poids maximal,
qui évite les rencontres répétées, rapproche les scores égaux et équilibre les camps.

#captures([Le grand écran d'un tournoi, et l'édition pour navigateur sur un téléphone.], "wall", "phones") <tournoi>

== Jouer dans un navigateur

L'_édition pour navigateur_ est un site statique, sans compte ni serveur de jeu, qui fonctionne hors
ligne après une première visite. On y retrouve l'échelle, les leçons, les problèmes, les moments
clés et les révisions ; l'étude et la bibliothèque restent dans la fenêtre. Un lien peut porter une
position ou une partie entière, et un fichier de sauvegarde transporte parties et progrès d'un appareil
à l'autre.

== Programmer

Tout moteur qui parle UGI, un protocole textuel public, peut prendre place : on l'affronte, on lui confie
l'analyse, on le mesure en match ou en tournoi toutes rondes, ou on l'inscrit à un tournoi entre humains.
Avec l'interface Python, un robot complet tient en une vingtaine de lignes. Un plateau rapide, dont les
coups sont des entiers et les parties aléatoires jouées en code natif, sert aux recherches de
Monte-Carlo ; un environnement PettingZoo, à l'apprentissage par renforcement. Toute position se dessine
en SVG ou en PNG.

== Confort et accessibilité

Le jeu parle français ou anglais, selon le système, et change de langue sans redémarrer. Un seul
écran règle le volume, la vitesse des animations, le plein écran, les répliques et les noms. Tout
se fait aussi au clavier ; les raccourcis sont des lettres, qui ne changent pas entre AZERTY et
QWERTY. Les deux pions diffèrent par leur forme autant que par leur couleur, et un test vérifie sur
les écrans réels que le contraste du texte atteint 4,5 pour 1. Sans écran graphique, la partie se
joue dans le terminal. Sous Windows, une seule commande installe le jeu et compile son moteur.

= Structure du programme

Le programme est découpé en paquets, rangés en couches (@couches). Chacun n'utilise que ceux
du dessous, et un contrôle automatique refuse toute dépendance en sens inverse. Les règles ignorent
donc l'affichage, et tout ce qui fait une partie, de la pendule au bilan, se teste sans fenêtre.

#figure(architecture, caption: [Les couches du programme, et ses interlocuteurs.]) <couches>

*Un contrôleur par activité.* L'accueil, la partie, les moments clés, l'exercice, le bilan, l'étude et
les statistiques ont chacun leur _contrôleur_ : il reçoit des commandes et l'heure, et rend un état, sans rien savoir de l'affichage.
La fenêtre, le terminal et les pages web ne font que dessiner cet état. Un même clic a donc le
même effet partout.

*Un seul arbitre.* Dans la fenêtre, dans le terminal, en match ou sur le serveur, c'est le même
arbitre qui mène la partie (@arbitre). Il reçoit l'action d'un camp, la vérifie, tient la pendule et
annonce ce qui s'est passé. Il ne sait ni qui joue ni qui l'écoute : chaque place peut donc revenir
à une personne, à un moteur ou à un ami distant. La page de l'invité ne contient elle-même aucune règle,
car le serveur lui envoie les coups permis.

#figure(arbitre, caption: [L'arbitre, entre ceux qui jouent et ceux qui l'écoutent.]) <arbitre>

*Deux jeux, un seul exemplaire du reste.* Un jeu fournit ses règles, ses options, son évaluation, ses
personnages, ses types d'erreur et le dessin de son plateau. La recherche, les fichiers, le protocole et les écrans sont
écrits une seule fois. Les règles ne se bornent pas à accepter un coup : elles décrivent ses _effets_
(telle pièce glisse, telle case est condamnée), dont se servent l'animation, l'aperçu et le son.

*Le moteur vit dans un autre processus.* La fenêtre lui parle en UGI, comme à tout autre moteur, et
ne l'attend jamais. Une recherche ne peut donc pas figer une animation, et si le moteur s'arrête, il est
relancé sans que la partie en souffre. Les indices et le bilan viennent d'un second processus : demander un
indice ne change rien au jeu de l'adversaire.

*Le navigateur exécute le même code.* Pyodide, un Python compilé en WebAssembly, y fait tourner les
contrôleurs dans un fil d'exécution, et le moteur Cython dans un autre. Le JavaScript dessine et
enregistre : aucune règle n'est écrite deux fois.

*Chaque écran se repeint d'après son état.* Aucun bouton ne garde de mémoire, et une animation n'est
qu'une fonction du temps écoulé.

*Le moteur existe aussi en Python.* L'extension Cython est doublée d'une version en Python pur,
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
  [Boules gagnées], [deux entiers], [de 0 à 6], [0 et 0 (3 et 3 en Abalone rapide)],
  [Trait], [camp], [Noir ou Blanc], [Noir],
  [Demi-coups sans éjection], [entier], [partie nulle à 200], [0],
  [Numéro du coup], [entier], [à partir de 1], [1],
)

Un _coup_ est simplement son texte, qui n'a qu'une orthographe. À Blocus, « d4 » pose un pion, et
« #box[d5/e6] » avance en d5 puis condamne e6. À Abalone, « c3c4 » désigne la boule arrière et sa case
d'arrivée ; « c3c5d4 » donne les deux extrémités d'un déplacement latéral, puis l'arrivée de la première.

== La suite des coups

L'histoire d'une partie est un arbre (@arbre). Chaque nœud contient une position, le coup qui y mène,
ses annotations, son parent et ses suites, dont la première est la ligne principale. Revoir une
partie, annuler ou explorer une variante revient à déplacer un curseur dans cet arbre. C'est aussi
lui qui sait ce qu'une position ignore, par exemple qu'elle apparaît pour la troisième fois.

#figure(arbre, caption: [Le début d'une partie de Blocus, avec une variante.]) <arbre>

#tableau((auto, auto, 1fr), [Ce qu'une partie en cours ajoute à son arbre.],
  ([Donnée], [Type], [Valeurs possibles]),
  [Joueurs], [deux places], [une personne et son nom ; notre moteur, sa force et son style ; un autre moteur],
  [Pendule], [deux réels facultatifs], [les secondes qui restent à chaque camp],
  [Proposition], [camp et objet], [la nulle ou la reprise d'un coup, jusqu'à la réponse ou au coup suivant],
  [Résultat], [vainqueur et motif], [blocage, boules éjectées, abandon, temps, accord, répétition, 200 demi-coups ; rien tant que l'on joue],
  [Geste commencé], [cases], [le pas déjà fait, ou de une à trois boules sélectionnées],
)

Sur le disque, cet arbre devient un texte proche du format PGN des échecs, muni d'un numéro de
version. Il est d'abord écrit dans un fichier temporaire, qui remplace l'ancien d'un seul coup : on
retrouve toujours l'ancienne version ou la nouvelle, jamais une moitié de chacune. Ces fichiers font
foi : l'index SQLite de la bibliothèque se reconstruit à partir d'eux s'il est perdu ou endommagé.

== Du clic à la case

La souris donne des pixels, comptés depuis le bas de la fenêtre. Le programme les convertit en unités
de page, indépendantes de la taille de l'écran. Il retranche ensuite la position du plateau, divise
par le pas de la grille et arrondit (@clic).

#figure(clic, caption: [Un clic sur le plateau 7×7, dans une fenêtre de 1280×800. Un second clic, sur e6, complète le coup.]) <clic>

Sur l'hexagone, les rangées sont distantes de $sqrt(3) slash 2$ pas et décalées d'un demi-pas. Arrondir
séparément les deux coordonnées se tromperait près des coins des cases ; le programme compare donc
la case ainsi estimée à ses six voisines, et retient celle dont le centre est le plus proche. Le
clavier emprunte le même chemin : la touche Entrée vaut un clic au centre de la case choisie. Les
cases s'accumulent dans un _geste_ ; dès qu'il forme un coup, celui-ci part à l'arbitre.

= L'intelligence artificielle

== Chercher

Le moteur explore l'arbre des coups par un algorithme alpha-bêta, à une profondeur qui augmente tant
qu'il lui reste du temps. Une table retient les positions déjà vues, et les coups prometteurs sont
essayés d'abord, ce qui permet d'écarter les autres plus tôt. Moins un coup promet, moins il est
approfondi. Sur plusieurs cœurs, des recherches parallèles partagent la même table.

À Blocus, la difficulté est le nombre de coups. Le moteur ne condamne que les cases situées à deux
pas au plus de l'adversaire, ainsi qu'une case lointaine, qui lui sert de coup d'attente ; un réseau
de neurones lui dit par lesquelles commencer. Cette sélection reste une approximation : un gain n'est
annoncé comme certain qu'après une preuve, qui n'omet aucune défense.

== Évaluer et apprendre

Au bout de chaque ligne, un réseau estime la position. Il reconnaît surtout des _motifs_ : à Blocus,
les carrés de 3×3 cases autour de chaque pion ; à Abalone, toutes les suites de cinq cases alignées. À
Blocus, il reçoit aussi les sorties de chaque pion et son territoire, obtenu en « inondant » le plateau
depuis les deux pions à la fois. Il calcule en entiers de 8 et 16 bits, avec les
instructions vectorielles du processeur (AVX2, NEON ou celles de WebAssembly), et donne partout les mêmes valeurs.

Les poids sont appris sur des parties du moteur contre lui-même et, à Blocus, sur des millions de
positions résolues. À chaque cycle, il joue, puis PyTorch ajuste le réseau sur ces parties. Le travail
reprend là où on l'a interrompu, et peut se répartir sur plusieurs machines.

== Démontrer

Quand il reste au plus vingt-trois cases ouvertes, Blocus peut être résolu pendant la partie. Pour chaque
sous-ensemble de ces cases, du plus petit au plus grand, le _solveur_ note les placements des deux
pions qui sont perdants ; la mémoire nécessaire double à chaque case. Un livre d'ouvertures, calculé
à l'avance, couvre le début du 5×5 : à pleine force, le moteur ne laisse donc jamais échapper un gain
jusqu'à cette taille.

Au-delà, un _démonstrateur_ cherche un coup gagnant, puis une réponse à chaque défense. Une preuve ne
dépend que de quelques cases : en condamner une autre la laisse intacte, si bien qu'elle réfute
d'un coup de nombreuses défenses. Le réseau suggère les coups à essayer ; s'il se trompe, il fait
perdre du temps, mais ne peut pas fausser la preuve.

Le plateau 6×6 vide est hors de portée de l'un comme de l'autre. Un outil à part applique la méthode
du solveur à ses 36 cases, sur disque, en ne gardant qu'une image de chaque position sur huit et en
comprimant le reste. Il conclut en 41 minutes de calcul : *le second joueur gagne*, en posant son
pion sur une case libre parmi les quatre du centre. Le solveur et le démonstrateur le confirment sur
10 358 positions tirées de parties, sans atteindre le plateau vide. Un livre de 1,7 Mo en est tiré.

== Force et vitesse

Les mesures viennent d'un cœur d'une machine virtuelle (AMD EPYC), dont la vitesse varie
d'un tiers d'une minute à l'autre. Le moteur de référence est celui de la version précédente du programme.
Les parties commencent par des ouvertures équilibrées, et chaque camp dispose de 50 ms par coup.

#tableau(4, alignement: (left, right, right, right),
  [Résultats contre le moteur de référence. Entre parenthèses, l'intervalle de confiance à 95 %.],
  ([Jeu], [Parties], [Gagnées, perdues, nulles], [Score]),
  ..mesures("engine", "Game | Games | Won").flatten(),
) <force>

Le moteur l'emporte dans les deux jeux (@force). À Abalone, après trente demi-coups sans éjection,
il prend des risques pour disloquer une défense fermée. À Blocus, sa force tient moins à sa vitesse (@vitesse)
qu'au tri des coups et au sens de la parité : deux pions enfermés ensemble condamnent des cases
lointaines jusqu'à épuisement, bien au-delà de ce que voit une recherche.

#tableau(4, alignement: (left, right, right, right),
  [Vitesse sur un cœur (M : millions), et profondeur atteinte en une seconde, en demi-coups.],
  ([Moteur], [Coups dénombrés par seconde], [Nœuds par seconde], [Profondeur]),
  ..mesures("engine", "Engine | Perft").map(ligne => ligne.slice(0, 4)).flatten(),
) <vitesse>

== Jouer moins bien

Un bon adversaire n'est pas seulement fort. La force se règle de façon continue, du premier
adversaire d'un enfant jusqu'au maximum ; 200 points d'écart doivent donner un score de 76 %. Le
moteur affaibli ne joue pas au hasard : comme un joueur humain, il ne _remarque_ qu'une partie des
coups, les examine un peu et joue le meilleur. Une éjection lui saute aux yeux, un déplacement latéral lui
échappe souvent. Son effort se compte en nœuds, et non en secondes, afin qu'il joue de même sur toute
machine. Entre des coups de valeur proche, le _style_ du personnage décide. Chaque personnage est mesuré
contre le précédent, sauf le dernier, dont la force est extrapolée (@echelle).

#tableau(6, alignement: right,
  [Force de chaque échelon, et son score contre le précédent. L'incertitude, à 95 %, est d'environ
    4 points à Blocus, et de 3 à 5 à Abalone. Les forces ne se comparent pas d'un jeu à l'autre.],
  ([Échelon], [Blocus], [Score], [Abalone], [Score à trois boules], [À six boules]),
  ..mesures("strength", "Rung | Style").map(ligne => (0, 2, 3, 4, 5, 7).map(n => ligne.at(n))).flatten(),
) <echelle>

== Juger un coup

Le bilan passe d'abord vite sur toute la partie, puis approfondit les seuls coups suspects, en examinant
le coup joué aussi loin que le meilleur. Une courbe convertit les deux notes en chances de gain ; elle
est ajustée sur des parties du moteur à Blocus, et sur des parties humaines à Abalone.
Perdre 5 points de chances est une imprécision, 10 une erreur, 20 une gaffe. Un coup qui laisse une
position largement gagnante n'est donc pas blâmé, même s'il en existait un plus rapide.

La cause d'une erreur se voit rarement au coup suivant. L'entraîneur prolonge donc deux lignes, celle du
coup joué et celle du meilleur, jusqu'à une position calme, puis retient le premier type d'erreur qui
se vérifie dans l'une et non dans l'autre. Sur des parties qui n'ont pas servi à le régler, il nomme
ainsi quatre fautes sur cinq, et un contrôle fondé sur les seules règles confirme chaque phrase de ces
explications (@raisons). Une phrase vraie peut pourtant manquer la cause : relues par un modèle de langage
à côté de leur plateau, quatre explications sur cinq environ rendent vraiment compte du coup.

#tableau(3, alignement: (left, right, right),
  [Les explications, sur des parties entre moteurs faibles à Blocus, et entre humains à Abalone.],
  ([], [Blocus], [Abalone]),
  ..((0, [Erreurs et gaffes]), (1, [Dont le type est nommé]), (4, [Phrases vérifiées])).map(((n, titre)) => (
    titre, ..mesures("coach", "Reasons |").at(n).slice(1, 3).map(c => c.replace(" of ", " sur ")),
  )).flatten(),
) <raisons>

= Conclusion

Le programme atteint son but : on y apprend les deux jeux, on y trouve un adversaire à sa taille ou
l'on y invite un ami, et l'on comprend ensuite pourquoi la partie a basculé. Trois difficultés sont
particulièrement instructives.

*Une simplification raisonnable peut être fausse.* Ne condamner que les cases proches de l'adversaire
semble aller de soi. Pourtant, quand les pions se touchent, ces cases sont aussi les nôtres, et le bon
coup consiste parfois à ne rien abîmer. Privé de coup d'attente, un moteur voit des gains imaginaires
tout en remportant ses matchs : seule la confrontation de ses prévisions aux résultats le révèle.

*Affaiblir un moteur est un travail à part entière.* À Abalone, les parties sont si longues que le
moindre avantage régulier finit par l'emporter. Des écarts supportables demandent des oublis francs
plutôt qu'une imprécision constante, et chaque échelon doit être mesuré, avec son style.

*La fluidité se gagne en ne dessinant pas.* Sans carte graphique, repeindre toute la fenêtre prend
plus de temps qu'une image n'en laisse. Le programme compare donc chaque image à la précédente et ne
redessine que la différence ; si rien n'a changé, il laisse le processeur presque au repos.

Les limites sont connues. Les classements, et les chances de gain à Blocus, sont étalonnés entre programmes, et
non sur des joueurs humains ; la difficulté des problèmes n'est qu'une estimation. À Abalone, le
dernier échelon est bien plus haut que les autres.
Enfin, le logiciel n'a jamais été essayé sous macOS ; sous Windows et sur Arm, il ne l'a été qu'avec Wine et qemu.
L'édition pour navigateur n'a pas été essayée sur un vrai téléphone.

Deux suites s'imposent : confronter les personnages à de vrais joueurs, et mieux juger les plateaux
exigus, où le réseau seul désigne encore le mauvais vainqueur une fois sur cinq.
