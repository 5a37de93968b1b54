"""Everyday French and English words. Entries have no accents, and _ joins the words of a phrase."""


def _set(words: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in words.split())


# One concept per line, then the other ways to say it. A word that is absent matches only itself.
_CONCEPTS = """
read lis lire lit lisez lecture open ouvre ouvrir ouvrez load charge look_at regarde consulte
delete remove erase get_rid_of supprime suppression efface detruis
send sent envoie envoyer envoyez envoi forward transmets
write draft compose prepare ecris ecrire ecrit ecrivez redige
create generate cree creer genere schedule planifie
add append sum ajoute rajoute additionne addition somme total
remember memorize memorise save store note_that note_que note_down keep_in_mind
remember retiens retenir retient retenez souviens rappelle_toi enregistre sauvegarde
remember don_t_forget do_not_forget n_oublie_pas
remember souviens_toi souvenez_vous retiens_bien
recall retrieve retrouve saved stored remembered mémorisé enregistré retenu
memory memories memoire souvenir
cancel annule
book reserve reservation booking
move rename copy deplace renomme copie
update change edit modify modifie mets_a_jour reset reinitialise
buy pay achete acheter paie payer
summarize summarise summary sum_up resume synthese
translate how_do_you_say how_do_i_say how_to_say comment_dit_on comment_on_dit
translate translation traduis traduire traduit traduction
search look_up lookup look_for check verify google fact_check is_it_true est_il_vrai
search cherche recherche verifie
find trouve recommend suggest recommande conseille propose pick choose choisis
convert conversion convertis convertir convertit
calculate calculator compute evaluate solve resous resoudre work_out arithmetic math maths
calculate mathematical
calculate calcule calcul calculatrice evalue arithmetique mathematique
roll throw toss flip lance jette tire
count how_many number_of compte combien_de combien_d nombre_de
list liste
subtract take_away soustrais soustraire soustraction enleve retire retranche
multiply multiplied product multiplie multiplication produit
divide split divided division divise quotient
plus
minus moins
times fois
power raised puissance exposant
modulo mod
percent per_cent percentage pourcent pour_cent pourcentage
root square_root sqrt racine racine_carree
square squared carre
cube cubed
double twice
triple
half halve moitie
third tiers
quarter quart
difference
function sin sine cos cosine tan log logarithm ln exp pi sinus cosinus logarithme
time time_of_day clock hour how_late heure horloge
duration how_much_time combien_de_temps time_was time_will heure_etait heure_sera
date day jour
when today yesterday outside later aujourd_hui hier dehors
when tomorrow tonight weekend week_end week morning evening demain soir matin semaine
when monday tuesday wednesday thursday friday saturday sunday
when lundi mardi mercredi jeudi vendredi samedi dimanche
until till left jusqu avant reste
year annee ans
minute min
file filename filepath path fichier chemin workspace espace_de_travail
folder directory dossier repertoire
text string sentence phrase texte chaine
content contain written d_ecrit est_ecrit body contenu contient corps
word words mot mots
letter character length how_long lettre caractere longueur
vowel voyelle
consonant consonne
line ligne
number quantity quantite integer digit nombre entier chiffre numero
result resultat output the_answer
mention refer point indicate mentionne indique cite
weather forecast rain sunny umbrella snow meteo prevision pleut pleuvoir pluie neige soleil
weather quel_temps temps_fait temps_qu_il le_temps_a fait_beau fait_il_beau parapluie
temperature temp degree degre hot cold warm chaud froid
celsius °c centigrade
fahrenheit °f
kelvin
km kilometer kilometre
mile
weight kg kilo kilogram poids
height meter metre cm tall taille hauteur
width largeur
city town location place destination origin ville lieu endroit
country pays
capital capitale
restaurant resto eat dine dinner lunch food manger diner dejeuner
hotel
flight vol
night nuit
email mail e_mail courriel
message sms
recipient destinataire
subject title objet sujet titre
thread conversation discussion fil
reply respond response reponse reponds repondre
todo to_do_list todo_list to_dos task tache a_faire my_list ma_liste
todo things_to_do choses_a_faire liste_de_taches
reminder remind remind_me_to rappel rappelle_moi_de rappelle_moi_d
meeting appointment event calendar reunion rendez_vous evenement agenda calendrier
timer countdown minuteur
web internet online en_ligne wikipedia
url link website site lien
doc docs document documentation knowledge_base base_de_connaissances
expression formula formule
query question keyword topic requete mot_cle mots_cles
fact information info
key cle
value valeur
name first_name nom prenom appelle called named
person people guest someone somebody personne quelqu_un
employer work company job employeur travaille bosse entreprise
home live habite vis
age years_old how_old
birthday anniversaire
favorite favourite prefere favori
color colour couleur
password mot_de_passe mots_de_passe
certificate cert certificat
incident outage panne
holiday vacation conge vacances
network reseau
printer imprimante
language langue
english anglais
french francais
spanish espagnol
german allemand
italian italien
portuguese portugais
japanese japonais
chinese chinois
dutch neerlandais
russian russe
arabic arabe
latin
dice die dé dés un_de lancer_de
side sided face
coin heads_or_tails piece pile_ou_face pile_face
random randomly hasard aleatoire
reverse backwards backward invert inverse envers renverse
uppercase upper upper_case capitals capital_letters caps capitalize shout majuscule crie
lowercase lower lower_case minuscule
sort trie
repeat repete
greet greeting say_hello say_hi salue saluer salutation dis_bonjour dit_bonjour dire_bonjour
prime premier
even pair parity parite
odd impair
factorial factorielle
average mean moyenne
maximum max largest biggest plus_grand
minimum smallest plus_petit
area aire surface
perimeter circumference perimetre circonference
circle cercle disque
radius rayon
price cost prix coute tarif
tip pourboire
currency money devise monnaie argent
exchange exchange_rate taux_de_change
euro eur
dollar usd
sterling gbp
yen jpy
stock share_price action bourse
amount bill montant
order commande
status statut etat
customer client
define definition meaning means definis definir signifie veut_dire
joke blague
quote citation
recipe recette
movie film
song music chanson musique
news actualite
play joue
light lamp lumiere lampe
start turn_on switch_on allume demarre
close shut ferme
lock verrouille
unlock deverrouille
stop off turn_off switch_off eteins eteindre arrete
expense frais depense
refund reimburse reimbursement rembourse remboursement
salary payroll salaire
remote telework teletravail
laptop computer ordinateur
access acces
account compte_utilisateur
security securite
backup back_up
invoice facture
delivery shipping livraison
population people_live inhabitant habitant
leap bissextile
born birth naissance née
second seconde
foot feet pied
inch pouce
pound lb
volume
sphere boule
rectangle
triangle
binary binaire
roman romain
tax vat taxe tva
discount remise reduction
christmas xmas noel
novel books a_book the_book get_book livre
author auteur
cat chat
dog chien
animal animaux
planet planete
star etoile
moon lune
speed vitesse
distance how_far
room salle
team equipe
game jeu
guess devine
encrypt cipher encode chiffrer crypte
spell epelle epeler
replace remplace
round arrondis arrondir
gcd pgcd
divisor diviseur
bmi imc body_mass masse_corporelle
interest interet
phone telephone
address adresse
advice conseil
card carte
appear occur apparait
cart basket panier
motivation motivate motiver inspiring inspire
shop magasin
item article
ticket billet
station gare
quality qualite
rating note_moyenne
winner win won gagne gagnant
syllable syllabe
museum musee
flag drapeau
aside according selon
aside moment mind connaitre possible kindly exactement precisement precise parle talk
aside idea idee dude mate buddy friend ami agent assistant yo pardon excuse wondering curious
aside funny funniest best nice short little simple another other more hear heard share kind
aside good_day nice_day drole meilleur sympa court petit petite autre nouveau bonne rapide
id identifier identifiant reference symbol ticker
"""
CONCEPTS = {word: line.split()[0] for line in _CONCEPTS.strip().splitlines() for word in _set(line)}

# What a request may ask to have done. A tool that does one of these does not do another.
CHANGES = _set("delete send write create add remember cancel book move update buy")
MAKES = _set("write create add")
ACTIONS = CHANGES | _set("read recall summarize translate")
# Too common in tool names to tell one tool from another.
VERBS = ACTIONS | _set("search convert calculate roll")
GENERIC = _set("""find count list file text content word number result web doc query fact key value
    name person city id temperature when message expression memory""")
# Left over in a request, these do not make it another request.
HARMLESS = (
    GENERIC
    | MAKES
    | _set("""calculate convert roll search translate date
    mention appear random aside""")
)
OPERATIONS = _set("add subtract multiply divide double triple half")
CURRENCIES = _set("euro dollar sterling pound yen")
TONGUES = _set("english french spanish german italian portuguese japanese chinese")
TONGUES |= _set("dutch russian arabic latin")
# A tool for one member of a group does not serve a request for another.
RIVALS = (
    _set("word letter vowel consonant line"),
    _set("uppercase lowercase"),
    _set("add subtract multiply divide power"),
    _set("maximum minimum average"),
    _set("area perimeter volume"),
    _set("circle rectangle triangle sphere"),
    _set("even odd"),
    _set("start stop"),
    _set("read close"),
    _set("lock unlock"),
)

ENGLISH = _set("""the an is are was were be been am it its this that these those what whats which
    who where when why how i my mine you your we our us they them their he she his her him do does
    did can could would will should shall may might must have has had of in at to for from with by
    about into onto wanna wanting and or but if whether then also too there here please plz pls
    thanks thank hello hi
    hey tell give show get gets got know want need like let say says see now right currently much
    many some any all just really again yes no not don doesn didn isn never without so as up out
    go going make put set use using run tool user given return returns current exact exactly
    take look sorry first next finally every each actually quick quickly
    something display print inside between equal equals good great new old help only one ask
    asks asked
    read calculate time times word words file weather add delete send count roll
    remember""")
FRENCH = _set("""le la les l un une des du de est sont suis es etait ce cet cette ces ca cela c qu
    que quoi qui quel quelle quels quelles ou quand pourquoi comment combien je j moi mon ma mes tu
    toi te ton ta tes il elle ils nous vous votre notre lui leur sa son ses se y en dans sur pour
    par avec sans au aux chez vers entre et mais si puis ensuite aussi ne n pas jamais peux peut
    pouvez pourrais veux voudrais aimerais dois faut sais savoir connais dis dit dire donne donner
    donnez montre montrer affiche afficher fait font faire fais fera vaut egal egale ai as avez
    ont va vais besoin merci bonjour salut coucou bonsoir stp svp plait maintenant actuel actuelle
    actuellement exacte bien tres tout tous beaucoup oui non alors donc encore mets met mettre
    prends prendre voir pourrait pourriez auriez aurais pouvais serait abord chaque vite quelque
    chose
    utilise utiliser outil utilisateur renvoie retourne obtenir raconte aide aider demande bon
    lis calcule heure fois mot mots fichier meteo ajoute supprime envoie compte lance retiens""")
# Both lists above tell the language. Their words that name no concept carry no meaning here.
FILLER = (
    ENGLISH | FRENCH | _set("a d m s t ll re ve me on ok okay local locale th st nd rd eme")
) - set(CONCEPTS)
FILLER |= _set("don_t_know ne_sais_pas u ur teh avons saurais sauriez")

GREETINGS = _set("hello hi hey bonjour bonsoir salut coucou")
THANKS = _set("thanks thank merci")
POLITE = _set("please plz pls stp svp s_il_te_plait s_il_vous_plait for_me pour_moi") | THANKS
CLOSINGS = POLITE | _set("have has mean")
AND = _set(", and et but mais &")
THEN = _set("then puis ensuite after_that afterwards finally enfin apres_ca")
NOT = _set("not no non don dont doesn didn never without ne n pas jamais sans")
IF = _set("if unless si sauf")
REFERENCES = _set("it its that this them le la les l ca cela y ses son sa en lui")
LINKS = _set("of in to for that whether if about on de du d dans que qu si sur pour a")
PLACE_LINKS = _set("in at to for from near a au en sur pour de du d vers of")
QUESTIONS = _set("""what whats which who where when why how is are do does did can could
    qu que quoi qui quel quelle quels quelles ou quand pourquoi comment combien est peux""")
MUSINGS = _set("""what whats which who where when why how how_many did should
    qu quoi qui quel quelle quels quelles quand pourquoi comment combien combien_de dois""")
WHETHER = _set("is are was were has have as avez faut")
OPENERS = QUESTIONS | NOT | _set("tell give show dis donne montre raconte")
ELLIPSIS = PLACE_LINKS | _set("what about of le la the du en")
INSIDE = _set("in inside of does say says dans de du dit")
THERE = _set("there y a t il ya")
CURIOSITY = _set("who why where when qui pourquoi quand")
INQUIRY = _set("tell know dis savoir sais")
PUT = _set("put mets mettre")
MINUS = _set("- − minus moins")
SECOND_PERSON = _set("you your tu ton ta tes vous votre")
SUBJECTS = _set("i my we our it this je j mon ma mes nous c")
WISHES = _set(
    "want wanna wanting would need d wonder veux voudrais aimerais besoin dois cherche demande faut"
)
FIRST_PERSON = _set("i my je j mon ma mes")
PERSONAL = _set("name employer home city age birthday favorite")

_UNITS = (
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
    "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
)
_TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "vingt trente quarante cinquante soixante",
)
NUMBERS = {
    **{word: n for words in _UNITS for n, word in enumerate(words.split())},
    **{word: 10 * n for words in _TENS for n, word in enumerate(words.split(), 2)},
    **{"quatre vingt": 80, "quatre vingts": 80, "hundred": 100, "cent": 100, "cents": 100},
    **{"thousand": 1000, "mille": 1000, "million": 10**6, "millions": 10**6},
}
_MONTHS = """january february march april may june july august september october november december
    janvier f[eé]vrier mars avril mai juin juillet ao[uû]t septembre octobre novembre d[eé]cembre"""
MONTHS = _MONTHS.split()
