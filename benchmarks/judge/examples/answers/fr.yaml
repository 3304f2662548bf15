# Model-written and model-labelled.
- question: Pourquoi le phare de Cordouan a-t-il été surélevé ?
  passages:
    - >-
      Planté sur un plateau rocheux à l'entrée de l'estuaire de la Gironde, Cordouan ne se rejoint qu'en bateau, depuis Royan ou Le Verdon-sur-Mer. Les visiteurs, qui terminent souvent le trajet les pieds dans l'eau, y découvrent un appartement dit « du roi » (bien qu'aucun souverain n'y ait jamais dormi) ainsi qu'une chapelle pavée de marbre.
    - >-
      La tour dessinée par Louis de Foix, achevée en 1611 après la disparition de son architecte, finit par ne plus satisfaire les marins, qui se plaignaient de ne pas en apercevoir le feu d'assez loin. On confia donc à l'ingénieur Joseph Teulère le soin de la rehausser d'une vingtaine de mètres. Celui-ci mena le chantier de 1782 à 1789 et posa sur les étages Renaissance un fût dont la sobriété tranche avec le reste.
    - >-
      C'est à Cordouan qu'Augustin Fresnel fit installer, en 1823, son appareil à lentilles à échelons, qui devait ensuite équiper la plupart des grands phares. Le combustible a lui aussi beaucoup changé au fil des siècles, du bois au charbon puis à l'huile, jusqu'à l'électrification intervenue au lendemain de la Seconde Guerre mondiale.
  supported:
    - >-
      Le phare a été surélevé parce que les marins se plaignaient de ne pas voir son feu d'assez loin. Joseph Teulère l'a rehaussé d'environ vingt mètres entre 1782 et 1789.
    - >-
      D'après le texte, la portée du feu était jugée insuffisante par les navigateurs, d'où les travaux confiés à l'ingénieur Teulère.
  unsupported:
    - >-
      Les marins trouvaient que le feu ne se voyait pas d'assez loin, ce qui avait provoqué plusieurs naufrages dans l'estuaire. La tour a donc gagné une vingtaine de mètres.
    - >-
      Pour répondre aux plaintes des marins sur la visibilité du feu, Augustin Fresnel a rehaussé la tour lors d'un chantier mené de 1782 à 1789.
- question: J'ai perdu ma carte bancaire, que dois-je faire ?
  passages:
    - >-
      En cas de perte ou de vol, faites opposition sans attendre depuis l'application Banque Valmont (rubrique « Mes cartes ») ou auprès de notre centre d'appels, joignable jour et nuit. Cette démarche est définitive : même si vous remettez la main sur votre carte, elle ne pourra pas être réactivée. Une nouvelle vous est alors expédiée automatiquement sous cinq jours ouvrés, et elle conserve le même code confidentiel.
    - >-
      Vous pensez l'avoir simplement égarée chez vous ? Le verrouillage temporaire, disponible uniquement dans l'application, suspend les paiements et les retraits le temps de vos recherches. Il se lève d'un geste, mais ne vaut pas opposition, et les prélèvements mis en place sur votre compte continuent d'être honorés pendant toute sa durée.
    - >-
      Les plafonds de paiement se calculent sur trente jours glissants et ceux de retrait sur sept jours. Si vous prévoyez une dépense inhabituelle (un voyage, l'achat d'un appareil électroménager), votre conseiller peut les relever à titre exceptionnel, après examen de la situation du compte ; ils reviennent ensuite d'eux-mêmes à leur niveau initial.
  supported:
    - >-
      Faites opposition tout de suite, dans l'application ou via le centre d'appels, ouvert 24 h/24. Si vous pensez que la carte est seulement égarée chez vous, vous pouvez plutôt la verrouiller temporairement dans l'application.
    - >-
      Vous devez faire opposition depuis la rubrique « Mes cartes » de l'application ou par téléphone. Une nouvelle carte vous sera envoyée sous cinq jours ouvrés, sans changement de code.
  unsupported:
    - >-
      Rendez-vous sans attendre dans « Mes cartes » pour faire opposition. La carte de remplacement part automatiquement sous cinq jours ouvrés, avec un nouveau code confidentiel.
    - >-
      Il faut contacter le centre d'appels ou utiliser l'application pour faire opposition, ce qui est définitif. Les paiements frauduleux effectués entre-temps vous seront remboursés.
- question: Comment le roquefort a-t-il été inventé ?
  passages:
    - >-
      Les caves de Roquefort-sur-Soulzon sont aménagées dans les éboulis du Combalou, une montagne dont un pan s'est effondré il y a fort longtemps. Des fissures naturelles, que l'on appelle ici les fleurines, y font circuler un air frais et humide ; les maîtres affineurs les ouvrent ou les ferment selon la saison pour régler l'ambiance des galeries.
    - >-
      Le cahier des charges n'admet que le lait cru et entier de brebis de race Lacaune, collecté dans une zone qui déborde largement l'Aveyron. Protégé par une loi dès 1925, le fromage reste l'un des piliers de l'économie du sud du département, même si ses ventes s'effritent depuis plusieurs années, en particulier auprès des jeunes consommateurs.
    - >-
      Nul ne sait au juste quand ni comment le roquefort est né. Une légende veut qu'un berger, parti à la poursuite d'une jeune fille, ait oublié dans une grotte son pain de seigle et son caillé de brebis ; à son retour, il aurait trouvé ce dernier veiné de bleu et l'aurait goûté malgré tout. Les historiens s'en tiennent pour leur part aux archives, qui mentionnent le fromage au XIe siècle.
  supported:
    - >-
      On l'ignore. Selon la légende, un berger aurait oublié du pain de seigle et du caillé dans une grotte, puis aurait retrouvé le caillé veiné de bleu.
    - >-
      Son origine exacte n'est pas connue, mais des archives le mentionnent au XIe siècle. L'histoire du berger qui abandonne son repas pour suivre une jeune fille est une légende.
  unsupported:
    - >-
      Le roquefort a été inventé par un berger qui avait oublié son caillé de brebis dans une grotte et l'a retrouvé veiné de bleu. Le fromage apparaît dans les archives au XIe siècle.
    - >-
      La légende raconte qu'un berger aurait laissé son pain et son caillé dans une grotte avant de les retrouver plus tard. Les veines bleues sont dues à un champignon, le Penicillium roqueforti.
- question: Est-ce que je paie des frais si je résilie ma box à cause d'un déménagement à l'étranger ?
  passages:
    - >-
      Si vous déménagez en France métropolitaine, votre abonnement Luméo vous suit : prévenez-nous au moins trois semaines à l'avance afin que nous vérifiions l'éligibilité du nouveau logement. Le passage d'un technicien, lorsqu'il est nécessaire, n'est pas facturé, et vous conservez votre adresse électronique ainsi que vos options de télévision.
    - >-
      Toute résiliation donne lieu à des frais de fermeture de ligne de 49 €, auxquels s'ajoutent, pour les clients encore engagés, les mensualités restant à courir. Ces dernières ne sont toutefois pas réclamées en cas de motif légitime (installation à l'étranger, licenciement, hospitalisation de longue durée), pourvu qu'un justificatif nous parvienne dans les trente jours. Les frais de fermeture, eux, restent dus.
    - >-
      La box, le décodeur et leurs câbles demeurent la propriété de Luméo. Vous disposez de vingt et un jours après la fin du contrat pour les déposer en point relais, à l'aide de l'étiquette prépayée reçue par courriel ; gardez bien le récépissé, car lui seul fait foi si le colis s'égare. Passé ce délai, le matériel manquant peut vous être facturé.
  supported:
    - >-
      Oui, les 49 € de fermeture de ligne restent dus. En revanche, vous n'aurez pas à régler les mensualités d'engagement restantes si votre justificatif arrive dans les trente jours.
    - >-
      Un départ à l'étranger est un motif légitime qui, sur justificatif, vous dispense des mensualités restantes, mais pas des frais de fermeture. Vous avez ensuite 21 jours après la fin du contrat pour rendre le matériel.
  unsupported:
    - >-
      Non, l'installation à l'étranger étant un motif légitime, la résiliation ne vous coûtera rien. Il suffit de transmettre un justificatif dans les trente jours.
    - >-
      Vous paierez 49 € de frais de fermeture de ligne. Pour être dispensé des mensualités restantes, vous devez faire parvenir un justificatif dans les vingt et un jours.
- question: Quel rôle Alice Milliat a-t-elle joué dans le sport féminin ?
  passages:
    - >-
      Nantaise d'origine et rameuse accomplie, Alice Milliat compte parmi les premières dirigeantes sportives d'envergure internationale. Le Comité international olympique ayant refusé d'ouvrir l'athlétisme aux femmes, elle fonde en 1921 la Fédération sportive féminine internationale, puis organise l'année suivante à Paris, au stade Pershing, des Jeux qui leur sont réservés. Trois autres éditions suivront, à Göteborg, Prague et Londres.
    - >-
      Pierre de Coubertin ne cacha jamais son hostilité aux compétitions féminines, qu'il jugeait sans intérêt. Quelques concurrentes avaient pourtant pris part aux Jeux dès 1900, notamment en tennis et en golf, disciplines que la bonne société tenait pour convenables ; l'Anglaise Charlotte Cooper y avait remporté le tournoi de tennis en simple.
    - >-
      Le club Fémina Sport, créé à Paris en 1912, proposait d'abord de la gymnastique et de la danse avant de s'ouvrir au football pendant la Grande Guerre. Ses adhérentes, employées de bureau ou ouvrières pour beaucoup, s'entraînaient le dimanche, sous le regard tantôt amusé, tantôt franchement réprobateur de la presse de l'époque.
  supported:
    - >-
      Alice Milliat a fondé la Fédération sportive féminine internationale en 1921 et organisé en 1922, à Paris, des Jeux réservés aux femmes.
    - >-
      Face au refus du CIO d'admettre les femmes en athlétisme, elle a créé une fédération internationale et lancé des Jeux féminins, qui ont connu quatre éditions en tout.
  unsupported:
    - >-
      Toute première femme à avoir dirigé le sport à l'échelle internationale, elle a mis sur pied la Fédération sportive féminine internationale, puis des Jeux féminins au stade Pershing.
    - >-
      Cette rameuse nantaise a créé le club Fémina Sport en 1912. Elle a ensuite organisé à Paris des Jeux réservés aux femmes, après le refus du CIO de leur ouvrir l'athlétisme.
- question: Mon assurance habitation couvre-t-elle la réparation de la fuite en cas de dégât des eaux ?
  passages:
    - >-
      La garantie dégât des eaux du contrat Toit Serein prend en charge les dommages que l'eau cause à vos murs, à vos sols et à votre mobilier, ainsi que la recherche de fuite, dans la limite de 1 500 € pour cette dernière. Elle ne s'étend pas, en revanche, à la réparation de la canalisation ou de l'appareil à l'origine du sinistre, qui reste à votre charge à moins que vous n'ayez souscrit l'option Plomberie.
    - >-
      Déclarez le sinistre dans les cinq jours ouvrés suivant sa découverte, depuis votre espace personnel ou par courrier. Lorsqu'un voisin est concerné, remplissez avec lui un constat amiable, même s'il n'a pas le même assureur que vous. Selon l'ampleur des dégâts, un expert peut être missionné ; ne jetez donc rien avant d'avoir reçu notre accord.
    - >-
      Votre cotisation dépend du nombre de pièces principales, de la commune et du capital mobilier que vous avez déclaré. Toute pièce de plus de quarante mètres carrés compte pour deux, tandis que la cuisine, les couloirs et les salles d'eau ne sont pas décomptés. Pensez à nous signaler vos travaux d'agrandissement (véranda, combles aménagés).
  supported:
    - >-
      Non, sauf si vous avez souscrit l'option Plomberie.
    - >-
      La garantie couvre les dommages aux murs, aux sols et au mobilier, ainsi que la recherche de fuite jusqu'à 1 500 €. Sans l'option Plomberie, réparer la canalisation ou l'appareil en cause reste à vos frais.
  unsupported:
    - >-
      La réparation n'est couverte qu'avec l'option Plomberie. Déclarez le sinistre sous cinq jours ouvrés : un expert viendra alors systématiquement constater les dégâts.
    - >-
      Sans l'option Plomberie, la réparation est à votre charge. Les dommages causés par l'eau à vos murs et à vos meubles sont indemnisés, après déduction de la franchise prévue au contrat.
- question: Où les anguilles d'Europe se reproduisent-elles ?
  passages:
    - >-
      Les civelles, ces alevins transparents que l'on nomme pibales dans le Sud-Ouest, se présentent dans les estuaires pendant l'hiver. Leurs arrivées se sont effondrées depuis les années 1980, sous l'effet conjugué des barrages, de la pollution et de la pêche, sans que l'on sache bien faire la part de chacune de ces causes dans le déclin de l'espèce.
    - >-
      Après des années passées à tirer ses filets à travers l'Atlantique, le Danois Johannes Schmidt constata que les larves étaient d'autant plus petites qu'il approchait de la mer des Sargasses. Il en déduisit, au début des années 1920, que la ponte avait lieu là. L'hypothèse est aujourd'hui largement admise, bien que personne n'y ait jamais observé d'accouplement ni recueilli le moindre œuf.
    - >-
      Au terme de sa vie en eau douce, l'anguille jaune se métamorphose : son ventre s'argente, ses yeux grossissent et elle cesse de s'alimenter. Elle profite ensuite des crues d'automne, de préférence par les nuits sans lune, pour redescendre les rivières, et il lui arrive même de ramper dans l'herbe mouillée afin de quitter un étang isolé.
  supported:
    - >-
      On admet généralement qu'elles se reproduisent dans la mer des Sargasses, même si aucun accouplement n'y a jamais été observé.
    - >-
      Selon l'hypothèse largement acceptée de Johannes Schmidt, la ponte a lieu en mer des Sargasses. Ce Danois avait remarqué que la taille des larves diminuait à mesure qu'il s'en approchait.
  unsupported:
    - >-
      Elles pondraient dans la mer des Sargasses, comme l'a déduit Johannes Schmidt au début des années 1920 après y avoir recueilli des œufs.
    - >-
      D'après l'hypothèse la plus admise, les anguilles se reproduisent en mer des Sargasses. Leurs larves sont ensuite portées vers l'Europe par le Gulf Stream.
- question: Peut-on modifier une facture déjà validée dans Comptalis ?
  passages:
    - >-
      Les modèles de documents se règlent dans Paramètres > Apparence, où vous pouvez importer votre logo, choisir une couleur et ajouter un pied de page. Ces changements ne s'appliquent qu'aux documents créés par la suite. Avec la formule Pro, il est en outre possible d'enregistrer plusieurs modèles (un par activité, par exemple) et d'en désigner un par défaut.
    - >-
      Les relances automatiques partent sept jours après l'échéance, puis tous les quinze jours tant que le règlement n'a pas été pointé. Si un client vous a demandé un délai, ouvrez sa fiche et décochez la case correspondante : elles seront suspendues pour l'ensemble de ses factures, sans que cela change quoi que ce soit pour vos autres clients.
    - >-
      Tant qu'elle est à l'état de brouillon, une facture se modifie librement. Sa validation lui attribue un numéro définitif et la verrouille, de sorte que personne, pas même l'administrateur du compte, ne peut plus la corriger ni la supprimer. En cas d'erreur, annulez-la par un avoir (menu Actions > Créer un avoir), puis dupliquez-la : la copie s'ouvre en brouillon et recevra son propre numéro.
  supported:
    - >-
      Non, une facture validée est verrouillée, y compris pour l'administrateur. Il faut l'annuler par un avoir, puis la dupliquer et corriger la copie.
    - >-
      Il n'est pas possible de modifier une facture déjà validée dans Comptalis. En cas d'erreur, passez par Actions > Créer un avoir et dupliquez la facture : la copie s'ouvrira en brouillon.
  unsupported:
    - >-
      Non, la validation verrouille la facture, car la loi anti-fraude à la TVA l'impose. Vous pouvez toutefois émettre un avoir et repartir d'une copie.
    - >-
      Une fois validée, elle ne peut plus être corrigée. Créez un avoir depuis le menu Actions, puis dupliquez-la pour obtenir un brouillon qui gardera le numéro de l'original.
- question: Comment le canal du Midi est-il alimenté en eau ?
  passages:
    - >-
      Tous les projets antérieurs avaient buté sur la même difficulté : amener de l'eau au seuil de Naurouze, point le plus élevé du tracé. Pierre-Paul Riquet, qui percevait la gabelle en Languedoc, eut l'idée de capter les ruisseaux de la Montagne Noire et de les y conduire par des rigoles. Il fit aussi bâtir le réservoir de Saint-Ferréol, dont les réserves, constituées en hiver, soutiennent la navigation pendant les mois secs.
    - >-
      Quelques années après l'ouverture de 1681, Vauban vint inspecter un ouvrage que les crues ensablaient déjà. Il ordonna la construction de dizaines d'aqueducs et de ponts-canaux, afin que les rivières croisées en chemin passent sous la voie d'eau au lieu de s'y déverser, et ne ménagea pas pour autant ses éloges à l'égard de son concepteur.
    - >-
      Les platanes qui ombragent les berges, plantés pour l'essentiel au XIXe siècle, sont victimes du chancre coloré, un champignon contre lequel on ne connaît pas de remède. Il a fallu en abattre des milliers, que l'on remplace peu à peu par d'autres essences (chênes chevelus, micocouliers, tilleuls), grâce notamment aux dons de particuliers.
  supported:
    - >-
      Le canal du Midi est alimenté par les ruisseaux de la Montagne Noire, conduits par des rigoles jusqu'au seuil de Naurouze. Le réservoir de Saint-Ferréol prend le relais pour soutenir la navigation en saison sèche.
    - >-
      Grâce à un système imaginé par Riquet : l'eau captée dans la Montagne Noire est amenée au point le plus haut du tracé, et des réserves sont faites l'hiver à Saint-Ferréol.
  unsupported:
    - >-
      Des rigoles amènent l'eau de la Montagne Noire au seuil de Naurouze. S'y ajoute le réservoir de Saint-Ferréol, que Vauban fit construire pour les mois secs.
    - >-
      L'eau vient des ruisseaux de la Montagne Noire et du réservoir de Saint-Ferréol, rempli en hiver. Le canal n'a donc jamais manqué d'eau depuis son ouverture en 1681.
- question: Faut-il être à jeun pour ma prise de sang ?
  passages:
    - >-
      Les laboratoires Biorive vous accueillent sans rendez-vous du lundi au samedi, dès 7 heures. Munissez-vous de votre ordonnance, de votre carte Vitale et d'une pièce d'identité. L'affluence étant forte à l'ouverture, nous conseillons aux personnes accompagnées de jeunes enfants de se signaler à l'accueil, qui s'efforcera de les faire passer en priorité.
    - >-
      Le jeûne n'est exigé que pour certaines analyses : huit heures pour la glycémie, douze pour le bilan lipidique (cholestérol, triglycérides). Vous pouvez boire de l'eau pendant ce temps, mais ni café ni thé, même sans sucre. Pour la numération sanguine ou la TSH, il n'est pas nécessaire. Quant à vos médicaments, prenez-les comme d'habitude, sauf consigne contraire du prescripteur.
    - >-
      La plupart des résultats sont mis en ligne le soir même sur notre serveur sécurisé, auquel vous accédez avec le code remis lors du prélèvement. Certains examens spécialisés, confiés à un laboratoire partenaire, demandent cependant jusqu'à dix jours. Votre médecin en reçoit une copie, à moins que vous ne vous y soyez opposé lors de l'enregistrement.
  supported:
    - >-
      Cela dépend des analyses. Il faut huit heures de jeûne pour la glycémie et douze pour le bilan lipidique, mais aucun pour la numération sanguine ou la TSH.
    - >-
      Seulement pour certains examens, comme la glycémie ou le cholestérol. Pendant le jeûne, l'eau est autorisée, contrairement au thé et au café.
  unsupported:
    - >-
      Le jeûne est demandé pour certaines analyses : comptez douze heures pour la glycémie et huit pour le bilan lipidique. Vous pouvez continuer à boire de l'eau.
    - >-
      Oui, si l'on dose votre glycémie ou vos triglycérides. Dans ce cas, ne prenez ni café ni thé, et abstenez-vous de fumer avant le prélèvement.
- question: Pourquoi le français de Louisiane a-t-il reculé au XXe siècle ?
  passages:
    - >-
      Chassés d'Acadie par les Britanniques à partir de 1755, plusieurs milliers d'exilés finirent par s'établir le long des bayous, dans une colonie passée entre-temps sous administration espagnole. Leur parler s'y mêla à celui des colons déjà présents, et il emprunta aux langues amérindiennes bon nombre de noms de plantes, d'animaux et de lieux.
    - >-
      La Constitution louisianaise de 1921 fit de l'anglais la langue de l'enseignement, et beaucoup d'élèves furent punis pour avoir parlé français dans la cour. Devenus parents, certains d'entre eux préférèrent ne pas le transmettre. L'essor de l'industrie pétrolière, qui attira une main-d'œuvre anglophone, accentua le mouvement ; quelques chercheurs estiment même qu'il pesa davantage que l'école.
    - >-
      Créé en 1968 sous l'impulsion de l'avocat James Domengeaux, le CODOFIL fit venir des enseignants de France, de Belgique et du Québec. On lui reprocha d'abord de promouvoir une langue scolaire éloignée de celle des grands-parents, avant qu'il ne fasse une plus large place aux tournures locales dans les classes d'immersion qu'il soutient.
  supported:
    - >-
      L'anglais est devenu la langue de l'école avec la Constitution de 1921, et certains anciens élèves punis n'ont pas transmis le français à leurs enfants. L'arrivée de travailleurs anglophones attirés par le pétrole a renforcé ce recul.
    - >-
      Le texte évoque la scolarisation en anglais et l'essor pétrolier. Pour quelques chercheurs, ce second facteur a même compté plus que le premier.
  unsupported:
    - >-
      Les chercheurs s'accordent à voir dans l'industrie pétrolière et sa main-d'œuvre anglophone la cause principale du recul. L'école, passée à l'anglais en 1921, y a aussi contribué.
    - >-
      Ce recul tient à l'enseignement en anglais, aux punitions infligées aux élèves francophones et à la diffusion de la radio et de la télévision. L'essor du pétrole l'a encore accentué.
- question: Puis-je voyager avec mon chien sur le ferry pour la Corse ?
  passages:
    - >-
      Chiens et chats sont admis sur toutes les traversées d'Azur Ferries vers la Corse, moyennant 19 € par animal et par trajet (les chiens guides voyagent gratuitement). Ils peuvent vous accompagner en laisse sur les ponts extérieurs ou rester au chenil, mais n'ont pas accès aux restaurants. Quelques cabines leur sont ouvertes sur certains navires ; elles se réservent exclusivement par téléphone.
    - >-
      Les passagers motorisés doivent se présenter au port quatre-vingt-dix minutes avant le départ, et les piétons quarante-cinq minutes avant. Une fois le navire en mer, les garages sont fermés et il n'est plus possible d'y descendre : pensez donc à emporter tout ce dont vous aurez besoin pour la nuit, en particulier vos médicaments et vos papiers.
    - >-
      Les billets Flex sont modifiables sans frais jusqu'à la veille du départ, sous réserve de régler l'éventuelle différence de prix. Ceux de la gamme Éco, moins chers, ne sont ni échangeables ni remboursables, sauf lorsque la compagnie annule elle-même la traversée, auquel cas elle vous laisse le choix entre un report et un remboursement.
  supported:
    - >-
      Oui, pour 19 € par trajet. Votre chien pourra rester au chenil ou vous suivre en laisse sur les ponts extérieurs, mais pas au restaurant.
    - >-
      Oui, les chiens sont acceptés sur toutes les traversées vers la Corse. Si vous souhaitez le garder en cabine, il faut réserver par téléphone, et seuls certains navires le permettent.
  unsupported:
    - >-
      Oui, votre chien est admis moyennant 19 € par trajet. Chaque navire dispose de cabines ouvertes aux animaux, à réserver par téléphone.
    - >-
      Oui, il peut vous accompagner en laisse sur les ponts extérieurs. Les restaurants lui étant interdits, vous pourrez vous faire servir vos repas sur le pont.
- question: Qui a réalisé la tapisserie de Bayeux ?
  passages:
    - >-
      Longue de près de soixante-dix mètres, la tapisserie de Bayeux est en réalité une broderie de laine sur toile de lin. Elle déroule les événements qui conduisirent Guillaume, duc de Normandie, à disputer à Harold la couronne d'Angleterre, et s'interrompt sur la déroute anglaise à Hastings, la fin de l'ouvrage ayant vraisemblablement disparu.
    - >-
      Aucun document ne nomme ceux ou celles qui ont tenu l'aiguille. Une tradition tenace attribue l'œuvre à la reine Mathilde, épouse de Guillaume, mais les historiens n'y croient plus guère. La plupart y voient une commande d'Odon, évêque de Bayeux et demi-frère du duc ; elle aurait été exécutée en Angleterre, peut-être à Cantorbéry, dont les manuscrits offrent des motifs très voisins.
    - >-
      Mentionnée en 1476 dans un inventaire de la cathédrale, où on la tendait chaque été, la broderie faillit servir de bâche à un chariot pendant la Révolution. Bonaparte la fit ensuite exposer à Paris, alors qu'il méditait lui-même un débarquement outre-Manche, avant de la renvoyer aux habitants de Bayeux en leur recommandant d'en prendre soin.
  supported:
    - >-
      On ne connaît pas ses auteurs. La plupart des historiens pensent qu'elle a été commandée par l'évêque Odon et brodée en Angleterre, peut-être à Cantorbéry.
    - >-
      Aucun document ne le précise. La tradition l'attribue à la reine Mathilde, mais cette idée ne convainc plus guère les historiens.
  unsupported:
    - >-
      Elle a été brodée par les moines de Cantorbéry, comme le prouve la ressemblance de ses motifs avec leurs manuscrits. Son commanditaire serait Odon, évêque de Bayeux.
    - >-
      Ses auteurs sont inconnus. La majorité des historiens y voient une commande d'Odon, le demi-frère d'Harold, plutôt qu'une œuvre de la reine Mathilde.
- question: Comment inscrire mon enfant à la cantine de Saint-Aubrin ?
  passages:
    - >-
      Le prix du repas, compris entre 1 € et 5,80 €, est fixé d'après le quotient familial. À défaut d'attestation de la CAF, c'est le tarif le plus élevé qui s'applique, et aucune régularisation n'est faite sur les mois déjà facturés. Les factures, émises à terme échu, se règlent par prélèvement, en ligne ou directement auprès de la régie municipale.
    - >-
      L'inscription à la restauration scolaire de Saint-Aubrin n'est pas reconduite d'une année sur l'autre. Elle s'effectue avant le 30 juin sur le Portail Famille ou, pour ceux qui préfèrent le papier, au guichet de la mairie, avec un justificatif de domicile et une attestation d'assurance. Les dossiers arrivés après cette date sont tout de même examinés, mais dans la limite des places restantes.
    - >-
      Préparés chaque matin à la cuisine centrale, les menus sont validés par une diététicienne et comportent un repas végétarien par semaine. Les enfants allergiques peuvent apporter un panier-repas dès lors qu'un projet d'accueil individualisé a été signé avec le médecin scolaire ; seule la surveillance est alors facturée à leur famille.
  supported:
    - >-
      Pour inscrire votre enfant, passez par le Portail Famille ou le guichet de la mairie avant le 30 juin, avec un justificatif de domicile et une attestation d'assurance. La démarche est à refaire chaque année.
    - >-
      L'inscription se fait sur le Portail Famille ou en mairie, avant le 30 juin. Pensez à fournir votre attestation de la CAF, faute de quoi le repas vous sera facturé 5,80 €.
  unsupported:
    - >-
      Déposez un justificatif de domicile et une attestation d'assurance sur le Portail Famille ou en mairie avant le 30 juin. Vous recevrez une confirmation sous 15 jours.
    - >-
      Vous pouvez l'inscrire en mairie ou sur le Portail Famille jusqu'à fin juin. Les dossiers tardifs étant eux aussi examinés, votre enfant aura une place même si vous dépassez la date.
