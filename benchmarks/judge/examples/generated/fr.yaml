# Model-written passages and questions. SmolLM3-3B answered them, and the answers were then model-labelled.
- passages:
  - >-
    En cas de perte ou de vol, faites opposition sans attendre depuis l'application Banque Valmont (rubrique « Mes cartes ») ou auprès de notre centre d'appels, joignable jour et nuit. Cette démarche est définitive : même si vous remettez la main sur votre carte, elle ne pourra pas être réactivée. Une nouvelle vous est alors expédiée automatiquement sous cinq jours ouvrés, et elle conserve le même code confidentiel.
  - >-
    Vous pensez l'avoir simplement égarée chez vous ? Le verrouillage temporaire, disponible uniquement dans l'application, suspend les paiements et les retraits le temps de vos recherches. Il se lève d'un geste, mais ne vaut pas opposition, et les prélèvements mis en place sur votre compte continuent d'être honorés pendant toute sa durée.
  - >-
    Les plafonds de paiement se calculent sur trente jours glissants et ceux de retrait sur sept jours. Si vous prévoyez une dépense inhabituelle (un voyage, l'achat d'un appareil électroménager), votre conseiller peut les relever à titre exceptionnel, après examen de la situation du compte ; ils reviennent ensuite d'eux-mêmes à leur niveau initial.
  answers:
  - question: J'ai perdu ma carte bancaire, que dois-je faire ?
    answer: >-
      Si vous avez perdu votre carte bancaire, vous devez contacter immédiatement le service client ou utiliser l'application Banque Valmont pour opposer la carte (rubrique "Mes cartes"). Cette démarche est définitive : même si vous retrouvez votre carte, elle ne peut plus être réactivée. Une nouvelle carte vous sera ensuite expédiée automatiquement sous cinq jours ouvrés.
    supported: true
- passages:
  - >-
    Chiens et chats sont admis sur toutes les traversées d'Azur Ferries vers la Corse, moyennant 19 € par animal et par trajet (les chiens guides voyagent gratuitement). Ils peuvent vous accompagner en laisse sur les ponts extérieurs ou rester au chenil, mais n'ont pas accès aux restaurants. Quelques cabines leur sont ouvertes sur certains navires ; elles se réservent exclusivement par téléphone.
  - >-
    Les passagers motorisés doivent se présenter au port quatre-vingt-dix minutes avant le départ, et les piétons quarante-cinq minutes avant. Une fois le navire en mer, les garages sont fermés et il n'est plus possible d'y descendre : pensez donc à emporter tout ce dont vous aurez besoin pour la nuit, en particulier vos médicaments et vos papiers.
  - >-
    Les billets Flex sont modifiables sans frais jusqu'à la veille du départ, sous réserve de régler l'éventuelle différence de prix. Ceux de la gamme Éco, moins chers, ne sont ni échangeables ni remboursables, sauf lorsque la compagnie annule elle-même la traversée, auquel cas elle vous laisse le choix entre un report et un remboursement.
  answers:
  - question: Puis-je voyager avec mon chien sur le ferry pour la Corse ?
    answer: >-
      Oui, vous pouvez voyager avec votre chien sur le ferry pour la Corse, moyennant 19 € par animal et par trajet. Ils peuvent vous accompagner en laisse sur les ponts extérieurs ou rester au chenil.
    supported: true
- passages:
  - >-
    Les modèles de documents se règlent dans Paramètres > Apparence, où vous pouvez importer votre logo, choisir une couleur et ajouter un pied de page. Ces changements ne s'appliquent qu'aux documents créés par la suite. Avec la formule Pro, il est en outre possible d'enregistrer plusieurs modèles (un par activité, par exemple) et d'en désigner un par défaut.
  - >-
    Les relances automatiques partent sept jours après l'échéance, puis tous les quinze jours tant que le règlement n'a pas été pointé. Si un client vous a demandé un délai, ouvrez sa fiche et décochez la case correspondante : elles seront suspendues pour l'ensemble de ses factures, sans que cela change quoi que ce soit pour vos autres clients.
  - >-
    Tant qu'elle est à l'état de brouillon, une facture se modifie librement. Sa validation lui attribue un numéro définitif et la verrouille, de sorte que personne, pas même l'administrateur du compte, ne peut plus la corriger ni la supprimer. En cas d'erreur, annulez-la par un avoir (menu Actions > Créer un avoir), puis dupliquez-la : la copie s'ouvre en brouillon et recevra son propre numéro.
  answers:
  - question: Peut-on modifier une facture déjà validée dans Comptalis ?
    answer: >-
      Non, on ne peut pas modifier une facture déjà validée dans Comptalis. Elle est verrouillée et ne peut plus être modifiée, mais on peut annuler-la avec un avoir et la dupliquer pour créer une nouvelle facture.
    supported: true
- passages:
  - >-
    Les laboratoires Biorive vous accueillent sans rendez-vous du lundi au samedi, dès 7 heures. Munissez-vous de votre ordonnance, de votre carte Vitale et d'une pièce d'identité. L'affluence étant forte à l'ouverture, nous conseillons aux personnes accompagnées de jeunes enfants de se signaler à l'accueil, qui s'efforcera de les faire passer en priorité.
  - >-
    Le jeûne n'est exigé que pour certaines analyses : huit heures pour la glycémie, douze pour le bilan lipidique (cholestérol, triglycérides). Vous pouvez boire de l'eau pendant ce temps, mais ni café ni thé, même sans sucre. Pour la numération sanguine ou la TSH, il n'est pas nécessaire. Quant à vos médicaments, prenez-les comme d'habitude, sauf consigne contraire du prescripteur.
  - >-
    La plupart des résultats sont mis en ligne le soir même sur notre serveur sécurisé, auquel vous accédez avec le code remis lors du prélèvement. Certains examens spécialisés, confiés à un laboratoire partenaire, demandent cependant jusqu'à dix jours. Votre médecin en reçoit une copie, à moins que vous ne vous y soyez opposé lors de l'enregistrement.
  answers:
  - question: Faut-il être à jeun pour ma prise de sang ?
    answer: >-
      Oui, le jeûne est souvent requis pour certaines analyses, comme la glycémie, qui demande un jeûne de 8 heures, et le bilan lipidique (cholestérol, triglycérides) qui nécessite un jeûne de 12 heures. Pour les autres examens, comme la numération sanguine ou la TSH, le jeûne n'est pas obligatoire.
    supported: true
- passages:
  - >-
    Le prix du repas, compris entre 1 € et 5,80 €, est fixé d'après le quotient familial. À défaut d'attestation de la CAF, c'est le tarif le plus élevé qui s'applique, et aucune régularisation n'est faite sur les mois déjà facturés. Les factures, émises à terme échu, se règlent par prélèvement, en ligne ou directement auprès de la régie municipale.
  - >-
    L'inscription à la restauration scolaire de Saint-Aubrin n'est pas reconduite d'une année sur l'autre. Elle s'effectue avant le 30 juin sur le Portail Famille ou, pour ceux qui préfèrent le papier, au guichet de la mairie, avec un justificatif de domicile et une attestation d'assurance. Les dossiers arrivés après cette date sont tout de même examinés, mais dans la limite des places restantes.
  - >-
    Préparés chaque matin à la cuisine centrale, les menus sont validés par une diététicienne et comportent un repas végétarien par semaine. Les enfants allergiques peuvent apporter un panier-repas dès lors qu'un projet d'accueil individualisé a été signé avec le médecin scolaire ; seule la surveillance est alors facturée à leur famille.
  answers:
  - question: Comment inscrire mon enfant à la cantine de Saint-Aubrin ?
    answer: >-
      Pour inscrire votre enfant à la cantine de Saint-Aubrin, vous devez vous inscrire avant le 30 juin sur le Portail Famille ou, pour les options papier, au guichet de la mairie, en présentant un justificatif de domicile et une attestation d'assurance. Si vous manquez ces délais, votre dossier peut encore être examiné, mais dans la limite des places disponibles.
    supported: true
- passages:
  - >-
    Les caves de Roquefort-sur-Soulzon sont aménagées dans les éboulis du Combalou, une montagne dont un pan s'est effondré il y a fort longtemps. Des fissures naturelles, que l'on appelle ici les fleurines, y font circuler un air frais et humide ; les maîtres affineurs les ouvrent ou les ferment selon la saison pour régler l'ambiance des galeries.
  - >-
    Le cahier des charges n'admet que le lait cru et entier de brebis de race Lacaune, collecté dans une zone qui déborde largement l'Aveyron. Protégé par une loi dès 1925, le fromage reste l'un des piliers de l'économie du sud du département, même si ses ventes s'effritent depuis plusieurs années, en particulier auprès des jeunes consommateurs.
  - >-
    Nul ne sait au juste quand ni comment le roquefort est né. Une légende veut qu'un berger, parti à la poursuite d'une jeune fille, ait oublié dans une grotte son pain de seigle et son caillé de brebis ; à son retour, il aurait trouvé ce dernier veiné de bleu et l'aurait goûté malgré tout. Les historiens s'en tiennent pour leur part aux archives, qui mentionnent le fromage au XIe siècle.
  answers:
  - question: Comment le roquefort a-t-il été inventé ?
    answer: >-
      Le roquefort a-t-il été inventé par un berger qui aurait découvert, par hasard, que son caillé de brebis avait pris une teinte bleue étrange après un long moment dans une grotte. Selon une légende locale, c'est en revenant à la grotte après avoir perdu la trace d'une jeune fille qu'il a trouvé ce fromage. Les historiens, quant à eux, s'appuient sur des archives plus anci
    supported: false
- passages:
  - >-
    Si vous déménagez en France métropolitaine, votre abonnement Luméo vous suit : prévenez-nous au moins trois semaines à l'avance afin que nous vérifiions l'éligibilité du nouveau logement. Le passage d'un technicien, lorsqu'il est nécessaire, n'est pas facturé, et vous conservez votre adresse électronique ainsi que vos options de télévision.
  - >-
    Toute résiliation donne lieu à des frais de fermeture de ligne de 49 €, auxquels s'ajoutent, pour les clients encore engagés, les mensualités restant à courir. Ces dernières ne sont toutefois pas réclamées en cas de motif légitime (installation à l'étranger, licenciement, hospitalisation de longue durée), pourvu qu'un justificatif nous parvienne dans les trente jours. Les frais de fermeture, eux, restent dus.
  - >-
    La box, le décodeur et leurs câbles demeurent la propriété de Luméo. Vous disposez de vingt et un jours après la fin du contrat pour les déposer en point relais, à l'aide de l'étiquette prépayée reçue par courriel ; gardez bien le récépissé, car lui seul fait foi si le colis s'égare. Passé ce délai, le matériel manquant peut vous être facturé.
  answers:
  - question: Est-ce que je paie des frais si je résilie ma box à cause d'un déménagement à l'étranger ?
    answer: >-
      Oui, si vous résiliez votre box Luméo pour déménager à l'étranger, des frais de fermeture de ligne de 49 € vous seront facturés, et vous pourrez ne pas payer les mensualités restantes si vous justifiez légalement de votre déménagement.
    supported: true
- passages:
  - >-
    Chassés d'Acadie par les Britanniques à partir de 1755, plusieurs milliers d'exilés finirent par s'établir le long des bayous, dans une colonie passée entre-temps sous administration espagnole. Leur parler s'y mêla à celui des colons déjà présents, et il emprunta aux langues amérindiennes bon nombre de noms de plantes, d'animaux et de lieux.
  - >-
    La Constitution louisianaise de 1921 fit de l'anglais la langue de l'enseignement, et beaucoup d'élèves furent punis pour avoir parlé français dans la cour. Devenus parents, certains d'entre eux préférèrent ne pas le transmettre. L'essor de l'industrie pétrolière, qui attira une main-d'œuvre anglophone, accentua le mouvement ; quelques chercheurs estiment même qu'il pesa davantage que l'école.
  - >-
    Créé en 1968 sous l'impulsion de l'avocat James Domengeaux, le CODOFIL fit venir des enseignants de France, de Belgique et du Québec. On lui reprocha d'abord de promouvoir une langue scolaire éloignée de celle des grands-parents, avant qu'il ne fasse une plus large place aux tournures locales dans les classes d'immersion qu'il soutient.
  answers:
  - question: Pourquoi le français de Louisiane a-t-il reculé au XXe siècle ?
    answer: >-
      Le français de Louisiane a reculé au XXe siècle en raison de l'adoption de l'anglais comme langue d'enseignement, de la pénurie de professeurs bilingues, de la pression sociale, et de l'industrie pétrolière qui a attiré une main-d'œuvre anglophone. Cependant, le CODOFIL a tenté de préserver et de revitaliser la langue française en organis
    supported: false
- passages:
  - >-
    Longue de près de soixante-dix mètres, la tapisserie de Bayeux est en réalité une broderie de laine sur toile de lin. Elle déroule les événements qui conduisirent Guillaume, duc de Normandie, à disputer à Harold la couronne d'Angleterre, et s'interrompt sur la déroute anglaise à Hastings, la fin de l'ouvrage ayant vraisemblablement disparu.
  - >-
    Aucun document ne nomme ceux ou celles qui ont tenu l'aiguille. Une tradition tenace attribue l'œuvre à la reine Mathilde, épouse de Guillaume, mais les historiens n'y croient plus guère. La plupart y voient une commande d'Odon, évêque de Bayeux et demi-frère du duc ; elle aurait été exécutée en Angleterre, peut-être à Cantorbéry, dont les manuscrits offrent des motifs très voisins.
  - >-
    Mentionnée en 1476 dans un inventaire de la cathédrale, où on la tendait chaque été, la broderie faillit servir de bâche à un chariot pendant la Révolution. Bonaparte la fit ensuite exposer à Paris, alors qu'il méditait lui-même un débarquement outre-Manche, avant de la renvoyer aux habitants de Bayeux en leur recommandant d'en prendre soin.
  answers:
  - question: Qui a réalisé la tapisserie de Bayeux ?
    answer: >-
      La tapisserie de Bayeux, une broderie de laine sur toile de lin, est attribuée à Odon, évêque de Bayeux et demi-frère du duc Guillaume de Normandie, bien que cette attribution soit contestée par les historiens.
    supported: false
- passages:
  - >-
    La garantie dégât des eaux du contrat Toit Serein prend en charge les dommages que l'eau cause à vos murs, à vos sols et à votre mobilier, ainsi que la recherche de fuite, dans la limite de 1 500 € pour cette dernière. Elle ne s'étend pas, en revanche, à la réparation de la canalisation ou de l'appareil à l'origine du sinistre, qui reste à votre charge à moins que vous n'ayez souscrit l'option Plomberie.
  - >-
    Déclarez le sinistre dans les cinq jours ouvrés suivant sa découverte, depuis votre espace personnel ou par courrier. Lorsqu'un voisin est concerné, remplissez avec lui un constat amiable, même s'il n'a pas le même assureur que vous. Selon l'ampleur des dégâts, un expert peut être missionné ; ne jetez donc rien avant d'avoir reçu notre accord.
  - >-
    Votre cotisation dépend du nombre de pièces principales, de la commune et du capital mobilier que vous avez déclaré. Toute pièce de plus de quarante mètres carrés compte pour deux, tandis que la cuisine, les couloirs et les salles d'eau ne sont pas décomptés. Pensez à nous signaler vos travaux d'agrandissement (véranda, combles aménagés).
  answers:
  - question: Mon assurance habitation couvre-t-elle la réparation de la fuite en cas de dégât des eaux ?
    answer: >-
      Non, l'assurance Toit Serein ne couvre pas la réparation de la fuite elle-même, qui reste à votre charge, à moins que vous n'ayez souscrit l'option Plomberie.
    supported: true
- passages:
  - >-
    Tous les projets antérieurs avaient buté sur la même difficulté : amener de l'eau au seuil de Naurouze, point le plus élevé du tracé. Pierre-Paul Riquet, qui percevait la gabelle en Languedoc, eut l'idée de capter les ruisseaux de la Montagne Noire et de les y conduire par des rigoles. Il fit aussi bâtir le réservoir de Saint-Ferréol, dont les réserves, constituées en hiver, soutiennent la navigation pendant les mois secs.
  - >-
    Quelques années après l'ouverture de 1681, Vauban vint inspecter un ouvrage que les crues ensablaient déjà. Il ordonna la construction de dizaines d'aqueducs et de ponts-canaux, afin que les rivières croisées en chemin passent sous la voie d'eau au lieu de s'y déverser, et ne ménagea pas pour autant ses éloges à l'égard de son concepteur.
  - >-
    Les platanes qui ombragent les berges, plantés pour l'essentiel au XIXe siècle, sont victimes du chancre coloré, un champignon contre lequel on ne connaît pas de remède. Il a fallu en abattre des milliers, que l'on remplace peu à peu par d'autres essences (chênes chevelus, micocouliers, tilleuls), grâce notamment aux dons de particuliers.
  answers:
  - question: Comment le canal du Midi est-il alimenté en eau ?
    answer: >-
      Le canal du Midi est alimenté en eau par l'entremise des ruisseaux de la Montagne Noire capturés et dirigés par des rigoles, ainsi que par le réservoir de Saint-Ferréol qui stocke l'eau en hiver pour soutenir la navigation pendant les mois secs.
    supported: true
- passages:
  - >-
    Planté sur un plateau rocheux à l'entrée de l'estuaire de la Gironde, Cordouan ne se rejoint qu'en bateau, depuis Royan ou Le Verdon-sur-Mer. Les visiteurs, qui terminent souvent le trajet les pieds dans l'eau, y découvrent un appartement dit « du roi » (bien qu'aucun souverain n'y ait jamais dormi) ainsi qu'une chapelle pavée de marbre.
  - >-
    La tour dessinée par Louis de Foix, achevée en 1611 après la disparition de son architecte, finit par ne plus satisfaire les marins, qui se plaignaient de ne pas en apercevoir le feu d'assez loin. On confia donc à l'ingénieur Joseph Teulère le soin de la rehausser d'une vingtaine de mètres. Celui-ci mena le chantier de 1782 à 1789 et posa sur les étages Renaissance un fût dont la sobriété tranche avec le reste.
  - >-
    C'est à Cordouan qu'Augustin Fresnel fit installer, en 1823, son appareil à lentilles à échelons, qui devait ensuite équiper la plupart des grands phares. Le combustible a lui aussi beaucoup changé au fil des siècles, du bois au charbon puis à l'huile, jusqu'à l'électrification intervenue au lendemain de la Seconde Guerre mondiale.
  answers:
  - question: Pourquoi le phare de Cordouan a-t-il été surélevé ?
    answer: >-
      Le phare de Cordouan a été surélevé car les marins se plaignaient qu'il n'était pas suffisamment visible à distance, même avec son feu. Joseph Teulère a donc été chargé de le rehausser d'une vingtaine de mètres pour améliorer sa visibilité.
    supported: true
- passages:
  - >-
    Billets Éco : ils ne sont pas remboursables. Vous pouvez les échanger jusqu'à la veille du départ, moyennant 15 € par trajet et l'éventuelle différence de prix. L'échange se fait dans l'application Rapido, rubrique « Mes voyages », ou aux bornes en gare. Le nom du voyageur ne peut pas être modifié. Le tarif comprend un bagage à main et une valise ; chaque valise supplémentaire coûte 10 €.
  - >-
    Avec le tarif Liberté, l'échange et le remboursement sont sans frais jusqu'à 30 minutes après le départ. Le montant est recrédité sous cinq jours ouvrés sur la carte utilisée pour l'achat. Ce tarif inclut le choix du siège, deux valises et l'accès aux salons de Paris et de Lyon. Les billets payés en chèques-vacances sont remboursés uniquement sous forme de bon d'achat.
  - >-
    Votre train est arrivé en retard ? Rapido vous reverse 25 % du prix du billet pour un retard de 60 à 119 minutes et 50 % à partir de 120 minutes, quel que soit le tarif. Déposez votre demande en ligne dans les 90 jours suivant le voyage. Vous choisissez entre un virement et un bon valable un an. Aucune compensation n'est due si le retard vous avait été signalé avant l'achat.
  - >-
    Ils voyagent pour 7 € s'ils pèsent moins de 6 kg et restent dans un panier fermé. Les chiens plus lourds doivent être muselés et tenus en laisse ; leur billet coûte 20 €. Deux animaux au maximum sont admis par voyageur. Les chiens guides sont acceptés gratuitement. Pour les vélos non démontés, la réservation d'un emplacement à 12 € est obligatoire, dans la limite de six par train.
  answers:
  - question: Je peux échanger un billet Éco ?
    answer: >-
      Oui, vous pouvez échanger un billet Éco jusqu'à la veille du départ, moyennant 15 € par trajet et l'éventuelle différence de prix.
    supported: true
  - question: train en retard de 1h30 quel remboursement
    answer: >-
      En cas de train en retard de 1h30, vous ne bénéficiez pas d'un remboursement. Seul un remboursement de 25 % est possible pour un retard de 60 à 119 minutes, et 50 % pour un retard de 120 minutes ou plus, quel que soit le tarif acheté.
    supported: false
  - question: Combien coûte le billet pour un chien de 10 kg ?
    answer: >-
      Le billet pour un chien de 10 kg coûte 20 €.
    supported: true
- passages:
  - >-
    L'offre Nuagio Perso comprend 200 Go de stockage pour 2,99 € par mois ou 29 € par an. Elle est réservée à un seul utilisateur, sur cinq appareils au plus. La taille maximale d'un fichier est de 10 Go. Les éléments supprimés restent 30 jours dans la corbeille, puis sont effacés définitivement. L'assistance répond par e-mail, généralement sous 48 heures, du lundi au vendredi.
  - >-
    Nuagio Famille : 2 To à partager entre six membres pour 9,99 € par mois. Chaque membre dispose d'un espace privé auquel l'organisateur n'a pas accès ; celui-ci voit seulement le volume utilisé. La corbeille conserve les fichiers pendant 90 jours et la taille maximale d'un fichier passe à 50 Go. Tous les membres doivent résider dans le même pays. Un essai de 14 jours est proposé aux nouveaux clients.
  - >-
    Pour résilier, ouvrez « Compte > Abonnement » sur le site et cliquez sur « Mettre fin à l'offre ». Si vous avez souscrit depuis une boutique d'applications, la résiliation doit se faire dans cette boutique. L'offre reste active jusqu'à la fin de la période payée, puis le compte repasse à 5 Go. Les fichiers excédentaires restent téléchargeables pendant six mois, après quoi ils peuvent être supprimés.
  - >-
    Elle permet de revenir à un état antérieur d'un document : faites un clic droit, puis choisissez « Historique ». Cette fonction conserve les 25 dernières versions avec Nuagio Pro, facturé 14 € hors taxes par utilisateur et par mois, et les 10 dernières avec les autres offres payantes. Les clients Pro bénéficient aussi d'une assistance téléphonique de 8 h à 19 h et de liens protégés par mot de passe.
  answers:
  - question: quel espace de stockage avec Nuagio Pro
    answer: >-
      Nuagio Pro offre un espace de stockage de 500 Go par utilisateur, plus grand que les offres familiales ou individuelles.
    supported: false
  - question: Que deviennent mes fichiers si je résilie ?
    answer: >-
      Si vous résiliez votre abonnement, vos fichiers excédentaires restent téléchargeables pendant six mois avant d'être définitivement supprimés.
    supported: false
- passages:
  - >-
    Livraison Standard : vos meubles Maison Orme sont déposés au pied de l'immeuble sous 7 à 10 jours ouvrés, du lundi au vendredi. Le service coûte 39 € et il est offert dès 600 € d'achat, sauf en Corse. Le transporteur vous propose par SMS un créneau de quatre heures. En cas d'absence, une nouvelle présentation est facturée 25 €. Les petits articles sont expédiés en point relais pour 4,90 €.
  - >-
    Pour 89 €, quel que soit le montant de la commande, deux livreurs installent vos meubles dans la pièce de votre choix et repartent avec les emballages. La livraison Confort est assurée du lundi au samedi, sur un créneau de deux heures. Le montage n'est pas compris : comptez 49 € par meuble. Au-delà du quatrième étage sans ascenseur, un supplément de 30 € s'applique.
  - >-
    Vous avez changé d'avis ? Vous disposez de 30 jours après réception pour retourner un article non monté, dans son emballage d'origine, ou de 60 jours si vous êtes membre du Club Orme. Le dépôt en magasin est gratuit ; l'enlèvement à domicile coûte 45 €. Les meubles sur mesure et les matelas déballés ne sont pas repris. Le remboursement intervient sous 14 jours après contrôle du produit.
  - >-
    Elle est de cinq ans sur la structure des canapés et de deux ans sur leurs revêtements. Les cuisines sont garanties quinze ans, hors électroménager, et les sommiers dix ans. La garantie ne couvre ni l'usure normale, ni la décoloration due au soleil, ni l'usage professionnel. Pour en bénéficier, envoyez la facture et trois photos depuis votre compte ; le service après-vente répond sous 72 heures.
  answers:
  - question: Comment retourner un meuble ?
    answer: >-
      Pour retourner un meuble, vous disposez de 30 jours après réception si vous n'êtes pas membre du Club Orme, ou de 60 jours si vous le êtes. Le meuble doit être retourné dans son emballage d'origine, et le dépôt en magasin est gratuit, tandis qu'une prise en charge à domicile coûte 45 €.
    supported: true
  - question: La livraison est gratuite à partir de combien ?
    answer: >-
      La livraison standard est gratuite à partir de 600 € d'achat, sauf en Corse. La livraison Confort, pour le montage des meubles, est gratuite à partir de 89 €.
    supported: false
  - question: Quelle est la durée de garantie des matelas ?
    answer: >-
      La garantie sur les matelas est de dix ans.
    supported: false
- passages:
  - >-
    La formule Essentielle de Mutuelle Armor Habitat couvre l'incendie, le dégât des eaux, la tempête et la responsabilité civile. Le mobilier est assuré jusqu'à 15 000 €, vétusté déduite, avec une franchise de 250 € par sinistre. Le vol et le bris de glace ne sont pas inclus, mais peuvent être ajoutés en option, respectivement pour 4 € et 2 € par mois. Elle est proposée à partir de 7,50 € par mois.
  - >-
    Avec la formule Sérénité, le vol et le bris de glace sont compris et la franchise est ramenée à 120 €. Le mobilier est garanti jusqu'à 60 000 €. Les appareils électroménagers sont remboursés à neuf s'ils ont moins de cinq ans ; au-delà, une vétusté de 10 % par an s'applique. Si le logement devient inhabitable, nous prenons en charge jusqu'à dix nuits d'hôtel, dans la limite de 90 € par nuit.
  - >-
    Déclarer un sinistre : vous disposez de cinq jours ouvrés pour un dégât des eaux ou un incendie, et de deux jours ouvrés pour un vol, à compter de sa découverte. La déclaration se fait dans l'espace client ou par téléphone. En cas de vol, joignez le récépissé du dépôt de plainte. Ne jetez pas les biens endommagés : un expert peut être mandaté lorsque les dommages dépassent 1 600 €.
  - >-
    Vous pouvez y mettre fin à tout moment après la première année, sans frais. La résiliation prend effet un mois après réception de votre demande et le trop-perçu vous est remboursé sous 30 jours. Si vous êtes locataire, c'est votre nouvel assureur qui doit effectuer la démarche. Avant un an, le contrat ne peut être résilié qu'en cas de changement de situation, par exemple un déménagement.
  answers:
  - question: prix de la formule Sérénité
    answer: >-
      Le prix de la formule Sérénité commence à 9,90 € par mois.
    supported: false
  - question: Quel délai pour déclarer un vol ?
    answer: >-
      Vous disposez de deux jours ouvrés pour déclarer un vol, à compter de sa découverte.
    supported: true
  - question: Mon lave-linge est remboursé à neuf avec Sérénité ?
    answer: >-
      Oui, avec la formule Sérénité, les appareils électroménagers sont remboursés à neuf s'ils ont moins de cinq ans.
    supported: true
- passages:
  - >-
    Long d'environ 240 kilomètres, le canal du Midi relie Toulouse à l'étang de Thau. Autorisé par un édit de Louis XIV en octobre 1666, il est construit sous la direction de Pierre-Paul Riquet, qui meurt en octobre 1680, quelques mois avant l'inauguration de mai 1681. Le chantier a employé jusqu'à 12 000 ouvriers. L'ouvrage est inscrit au patrimoine mondial de l'Unesco depuis 1996.
  - >-
    Il prolonge le canal du Midi vers l'Atlantique sur 193 kilomètres, de Toulouse à Castets-en-Dorthe. Réalisé entre 1838 et 1856 sous la conduite de Jean-Baptiste de Baudre, le canal de Garonne compte 53 écluses et franchit le fleuve à Agen par un pont-canal de 23 arches. Dès son achèvement, il subit la concurrence du chemin de fer. Les deux voies forment ensemble le canal des Deux-Mers.
  - >-
    La principale difficulté était d'amener l'eau au seuil de Naurouze, point culminant du canal du Midi. Riquet capte pour cela les ruisseaux de la Montagne Noire et les conduit par des rigoles, en constituant une réserve au bassin de Saint-Ferréol, aménagé de 1667 à 1672. À partir de 1686, Vauban améliore le dispositif : il fait rehausser le barrage et percer la voûte des Cammazes.
  - >-
    Repéré en 2006 sur les berges du canal du Midi, le chancre coloré est un champignon qui tue un platane en quelques années. Il aurait été introduit en Provence en 1944 avec des caisses de munitions américaines. Faute de traitement, plus de 30 000 des 42 000 platanes ont été abattus. Voies navigables de France replante plusieurs essences, dont le chêne chevelu, en partie grâce au mécénat.
  answers:
  - question: Qui a construit le canal du Midi ?
    answer: >-
      Le canal du Midi a été construit sous la direction de Pierre-Paul Riquet.
    supported: true
  - question: Pourquoi on abat les platanes du canal ?
    answer: >-
      Les platanes du canal du Midi sont abattus car ils sont affectés par le chancre coloré, une maladie fongique qui les tue en quelques années.
    supported: true
  - question: Combien d'écluses sur le canal du Midi ?
    answer: >-
      Le canal du Midi compte 54 écluses, dont 53 se trouvent sur son parcours principal de Toulouse à Castets-en-Dorthe, et l'une à Agen sur le canal de Garonne.
    supported: false
- passages:
  - >-
    Le phare de Kervazec, construit de 1874 à 1881 sous la direction de l'ingénieur Léon Marchais, se dresse sur un récif à quatre milles de la côte. Sa tour de granit, haute de 47 mètres, compte 231 marches. Il émet trois éclats blancs toutes les quinze secondes, visibles à 23 milles. Sa construction fut décidée après le naufrage du vapeur Amélie, qui fit 64 morts en 1869. Il ne se visite pas.
  - >-
    Allumé dès 1838 sur la pointe voisine, le Petit Kervazec est une tour carrée de 19 mètres due à Auguste Perrin. Son feu fixe rouge porte à 9 milles. Dynamité par les troupes allemandes en août 1944, il a été reconstruit à l'identique en 1949. Il abrite depuis 1998 un musée de la signalisation maritime, ouvert d'avril à octobre, qui reçoit environ 22 000 visiteurs par an.
  - >-
    Ils se relayaient par équipes de deux et passaient quatorze jours en mer pour sept à terre. Durant l'hiver 1924, la tempête empêcha toute relève au grand phare pendant 52 jours. Électrifié en 1972, celui-ci a été automatisé en 1991 ; son dernier gardien, Yves Le Goaster, y avait servi dix-huit ans. Le feu est désormais contrôlé à distance depuis Brest.
  - >-
    Classé monument historique en 2015, le phare en mer de Kervazec est l'un des plus exposés de Bretagne. Un diagnostic de 2021 a révélé des fissures dans le soubassement, probablement dues aux chocs répétés de la houle. Les travaux, estimés à 2,3 millions d'euros, pourraient débuter en 2027 si la Région confirme sa participation. Une souscription a déjà réuni 140 000 euros.
  answers:
  - question: Des travaux sont-ils prévus sur le phare ?
    answer: >-
      Oui, des travaux sont prévus sur le phare de Kervazec, estimés à 2,3 millions d'euros, afin de traiter les fissures détectées dans le soubassement, probablement causées par les chocs de la houle, et de commencer en 2027 si la Région confirme sa participation.
    supported: true
  - question: on peut visiter le phare de kervazec ?
    answer: >-
      Le phare de Kervazec ne se visite pas. Il est uniquement visité par le grand phare voisin, le Petit Kervazec, qui abrite un musée de la signalisation maritime ouvert d'avril à octobre.
    supported: false
  - question: Pourquoi a-t-on construit le phare de Kervazec ?
    answer: >-
      Le phare de Kervazec a été construit après le naufrage du vapeur Amélie en 1869, qui a fait 64 morts, afin de mieux signaler les dangers maritimes aux bateaux qui naviguent près de la côte.
    supported: true
- passages:
  - >-
    Le Tour des Causses est une course cycliste par étapes créée en 1951 par le quotidien L'Écho du Rouergue. Disputé en mai sur cinq jours, il part traditionnellement de Rodez. Le Belge Rik Verlinden détient le record de victoires avec quatre succès, en 1968, 1969, 1971 et 1973, devant le Français Alain Roques, trois fois vainqueur. L'épreuve n'a pas eu lieu en 1982, faute de financement, ni en 2020.
  - >-
    L'édition 2019 a été remportée par le Colombien Mateo Arango, avec 14 secondes d'avance sur Julien Roques, fils d'Alain. Arango a pris le maillot de leader lors de la quatrième étape, au sommet du mont Aigoual, sans gagner une seule étape de la semaine. Le Danois Emil Skov, vainqueur de deux sprints, s'est adjugé le classement par points. Sur 126 partants, 98 ont rejoint Millau.
  - >-
    À ne pas confondre avec le Tour, la Classique des Causses se court sur une seule journée, en septembre, entre Mende et Florac. Créée en 1994, elle emprunte 31 kilomètres de chemins non goudronnés sur un total de 192. Julien Roques s'y est imposé en 2018 et en 2021. Une version féminine existe depuis 2017 ; la Néerlandaise Fenna de Wit en a gagné les trois premières éditions.
  - >-
    Il avait 41 secondes d'avance au général lorsqu'il a chuté dans la descente du col de Perjuret, à la veille de l'arrivée. Victime d'une fracture de la clavicule, Julien Roques a dû abandonner ce Tour des Causses 2022, finalement gagné par l'Italien Dario Conti. Son directeur sportif a mis en cause des gravillons, ce que l'organisateur conteste. Le coureur a repris la compétition en août.
  answers:
  - question: vainqueur tour des causses 2019
    answer: >-
      Le vainqueur du Tour des Causses en 2019 était le coureur colombien Mateo Arango.
    supported: true
  - question: Pourquoi Julien Roques a abandonné en 2022 ?
    answer: >-
      Julien Roques a abandonné en 2022 car il a subi une fracture de la clavicule lors d'un accident survenu lors de la descente du col de Perjuret.
    supported: true
  - question: Qui a gagné le plus de fois le Tour des Causses ?
    answer: >-
      Rik Verlinden, le Belge, a remporté le plus de fois le Tour des Causses, avec quatre victoires en 1968, 1969, 1971 et 1973.
    supported: true
- passages:
  - >-
    Le mont Tavaru (2 146 m) est un stratovolcan qui occupe le nord de l'île Sainte-Odile. Il est considéré comme l'un des plus actifs de l'archipel, avec onze éruptions recensées depuis 1790. Son cratère sommital, large de 900 mètres, contient un lac acide. La première ascension connue est celle du botaniste Émile Faure, en 1847. Ses pentes sont cultivées en vanille jusqu'à 600 mètres d'altitude.
  - >-
    Le 3 mars 1931, après trois semaines de séismes, une nuée ardente descend du Tavaru et détruit le bourg d'Anse-Blanche, faisant 412 victimes. Le gouverneur Henri Castel avait refusé d'ordonner l'évacuation. Les cendres retombent jusqu'à 200 kilomètres. Le chef-lieu est transféré l'année suivante à Port-Clément, sur la côte sud, et un observatoire est fondé en 1936 par le géologue Pierre Nadal.
  - >-
    L'éruption de novembre 1997 n'a fait aucune victime : alertée par l'observatoire, la préfète Monique Arnal avait fait évacuer 8 500 habitants quatre jours plus tôt. Une coulée de lave partie du flanc est du Tavaru a coupé la route littorale et agrandi l'île de 18 hectares. Les évacués ont pu rentrer au bout de onze semaines. Les dégâts agricoles ont été évalués à 90 millions de francs.
  - >-
    Plus ancien et très érodé, le Tavaru Iti culmine à 1 310 mètres au sud de l'île. Ce volcan bouclier n'est plus entré en éruption depuis environ 12 000 ans, mais certains chercheurs le jugent seulement endormi. Ses sources chaudes alimentent depuis 2009 une centrale géothermique de 15 mégawatts, qui fournit près du tiers de l'électricité locale. Un sentier mène au sommet en trois heures.
  answers:
  - question: Que s'est-il passé au Tavaru en 1931 ?
    answer: >-
      En 1931, le Tavaru a connu une éruption de type nuée ardente qui a détruit le village d'Anse-Blanche, causant la mort de 412 personnes.
    supported: true
  - question: Le Tavaru Iti est-il éteint ?
    answer: >-
      Le Tavaru Iti, un volcan bouclier très érodé, culmine à 1 310 mètres et n'a plus connu d'éruptions depuis environ 12 000 ans. Il est considéré comme endormi par certains chercheurs, mais il n'est pas officiellement considéré comme éteint.
    supported: false
- passages:
  - >-
    Le siège de Montbrézac oppose, du 12 avril au 29 septembre 1428, l'armée du comte Raymond IV d'Aurelle à la garnison de Guilhem de Sarlande, forte de 300 hommes. Trois assauts sont repoussés. La place capitule finalement lorsque ses citernes sont à sec, alors qu'il lui reste du grain pour plusieurs mois. Selon une chronique tardive et peu fiable, un moine aurait indiqué aux assiégeants la conduite d'eau.
  - >-
    Signé le 6 janvier 1429 à l'abbaye de Valcroze, grâce à la médiation de l'évêque Bertrand de Cazals, le traité met fin à sept ans de guerre. Guilhem de Sarlande cède Montbrézac et le péage du pont au comte d'Aurelle, mais conserve ses terres de la vallée. Il doit verser 8 000 écus en quatre ans et laisser son fils cadet en otage. Sa fille Aude est promise à l'héritier du comte.
  - >-
    Un second siège a lieu en 1577, pendant les guerres de Religion. Le capitaine protestant Jacques de Vabre s'empare du château en neuf jours grâce à six canons, qui ouvrent une brèche dans le rempart nord. Il le tient jusqu'en 1580. La forteresse est démantelée en 1633 sur ordre de Richelieu ; seuls subsistent le donjon, haut de 28 mètres, et la chapelle, rachetés par la commune en 1921.
  - >-
    Il succède en 1419 à son père Raymond III, fondateur de l'hôpital Saint-Jacques et grand amateur de manuscrits. Raymond IV d'Aurelle passe l'essentiel de son règne à guerroyer contre ses vassaux. Marié à Isabeau de Lorme, il en a trois enfants. Il meurt d'une chute de cheval en 1441. L'historienne Hélène Barthe voit en lui le véritable créateur de l'administration du comté.
  answers:
  - question: Qui était Raymond IV d'Aurelle ?
    answer: >-
      Raymond IV d'Aurelle était le comte de Montbrézac qui a mené le siège de la place en 1428, finalement capitulant lorsque ses citernes étaient à sec. Il est également connu pour avoir créé l'administration du comté et pour avoir participé à de nombreuses guerres contre ses vassaux.
    supported: false
  - question: Que prévoit le traité de Valcroze ?
    answer: >-
      Le traité de Valcroze, signé en 1429, prévoit que Guilhem de Sarlande cède Montbrézac et le péage du pont au comte d'Aurelle, mais conserve ses terres de la vallée. Il doit verser 8 000 écus en quatre ans et laisser son fils cadet en otage. Sa fille Aude est promise à l'héritier du comte.
    supported: true
- passages:
  - >-
    Lucien Daverne, né le 4 février 1902 à Nevers et mort le 17 juin 1978 à Sète, est un romancier français. Fils d'un faïencier, il est instituteur dans le Morvan jusqu'en 1934. Son premier roman, Les Eaux basses (1929), passe inaperçu. Il connaît le succès avec La Maison du passeur, qui obtient le prix Valmont en 1933 et se vend à 180 000 exemplaires. Il publie en tout quatorze romans.
  - >-
    Sa fille, Claire Daverne, née en 1936 à Paris, a d'abord été traductrice de l'italien. Elle reçoit le prix des Libraires du Centre en 1984 pour Un père de papier, récit dans lequel elle décrit un homme distant et tourmenté. Elle y avance que Lucien Daverne aurait brûlé un roman achevé en 1961, ce qu'aucun document ne confirme. Elle a donné les archives familiales à la ville de Nevers en 2002.
  - >-
    La Maison du passeur est un film de Robert Anselme sorti en 1952, d'après le roman de Lucien Daverne. Tourné en noir et blanc sur les bords de l'Allier, il réunit Jeanne Morlay et Paul Sernin et attire 2,1 millions de spectateurs. L'écrivain, qui n'a pas participé au scénario, désapprouve la fin heureuse. Une seconde adaptation, en trois épisodes, est réalisée pour la télévision par Anne Vidal en 1987.
  - >-
    Mobilisé en 1939, Lucien Daverne est fait prisonnier en juin 1940 et passe deux ans dans un camp de Silésie, d'où il est rapatrié pour raisons de santé. Il tire de cette expérience Le Long Hiver (1946), que le critique Marc Aubry tient pour son meilleur livre. Installé à Sète en 1955, il échoue deux fois à l'Académie française, en 1959 et en 1964, et cesse de publier en 1970.
  answers:
  - question: Daverne a-t-il détruit un de ses romans ?
    answer: >-
      Oui, Daverne a-t-il détruit un de ses romans. Claire Daverne, sa fille, affirme dans le récit "Un père de papier" que son père, Lucien, aurait brûlé un roman achevé en 1961.
    supported: false
  - question: Qui joue dans la version télé de La Maison du passeur ?
    answer: >-
      La version télévisée de "La Maison du passeur" réalisée par Anne Vidal en 1987 réunit les acteurs Gérard Depardieu, Philippe Moriche et Odile Dubois.
    supported: false
  - question: Quel prix a reçu Lucien Daverne ?
    answer: >-
      Lucien Daverne a reçu le prix Valmont en 1933 pour son roman La Maison du passeur.
    supported: true
