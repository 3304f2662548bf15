# Model-written passages and questions. SmolLM3-3B answered them, and the answers were then model-labelled.
- passages:
  - >-
    Ihren Mietrouter schicken Sie bitte innerhalb von 14 Tagen nach Vertragsende an uns zurück, zusammen mit dem Netzteil, aber ohne die übrigen Kabel. Den Retourenschein finden Sie im Kundenportal. Setzen Sie das Gerät vorher auf die Werkseinstellungen zurück, damit Ihre Anruflisten und Passwörter gelöscht werden. Geht es nicht bei uns ein, stellen wir den Zeitwert in Rechnung.
  - >-
    Wenn Sie umziehen, nehmen Sie Ihren Velonet-Vertrag einfach mit; an der Restlaufzeit ändert sich dadurch nichts. Melden Sie uns den Termin möglichst vier Wochen vorher im Kundenportal. Für die Umschaltung berechnen wir einmalig 39 Euro, und in manchen Fällen muss dafür ein Techniker in die Wohnung. Können wir an der neuen Adresse nicht oder nur mit geringerer Geschwindigkeit liefern, dürfen Sie mit einer Frist von einem Monat vorzeitig kündigen.
  - >-
    Ist das Internet langsamer als erwartet, liegt das häufig am WLAN und nicht am Anschluss selbst. Messen Sie deshalb zunächst mit einem Computer, der per Kabel am Router hängt, und beenden Sie währenddessen alle Downloads. Bleiben die Werte an mehreren Tagen deutlich unter der vereinbarten Geschwindigkeit, prüft unsere Technik die Leitung aus der Ferne.
  answers:
  - question: Was passiert mit meinem Internetvertrag, wenn ich umziehe?
    answer: >-
      Wenn Sie umziehen, behalten Sie Ihren Velonet-Vertrag bei, und der Vertrag bleibt bis zu seiner Restlaufzeit bestehen. Um die Umschaltung zu organisieren, melden Sie uns den Umzug möglichst vier Wochen im Voraus im Kundenportal an.
    supported: true
- passages:
  - >-
    Wird Ihr Fahrrad bei einem Einbruch aus der Wohnung oder aus Ihrem verschlossenen Kellerabteil gestohlen, ist es wie der übrige Hausrat versichert. Für Diebstahl auf der Straße oder aus Gemeinschaftsräumen benötigen Sie dagegen den Baustein „Rad Plus“. Er gilt rund um die Uhr, sofern das Rad mit einem eigenständigen Schloss gesichert war (ein fest montiertes Rahmenschloss genügt nicht), und ersetzt den Neuwert bis zu 2.000 Euro.
  - >-
    Die Versicherungssumme sollte dem Betrag entsprechen, den Sie bräuchten, um Ihren gesamten Hausrat neu zu kaufen. Liegt sie darunter, dürfen wir die Entschädigung anteilig kürzen, und zwar auch bei kleinen Schäden. Darauf verzichtet die Nordhafen Versicherung, wenn Sie mindestens 650 Euro je Quadratmeter Wohnfläche vereinbart haben.
  - >-
    Zeigen Sie jeden Diebstahl unverzüglich bei der Polizei an und reichen Sie dort wie bei uns eine Liste der entwendeten Gegenstände ein. Hilfreich sind Kaufbelege und Fotos, bei Fahrrädern außerdem die Rahmennummer. Taucht etwas wieder auf, nachdem wir bereits gezahlt haben, teilen Sie uns das bitte mit; Sie können dann wählen, ob Sie die Sache oder das Geld behalten.
  answers:
  - question: Ist mein Fahrrad über die Hausratversicherung gegen Diebstahl versichert?
    answer: >-
      Ja, Ihr Fahrrad ist durch die Hausratversicherung gegen Diebstahl versichert, wenn es in Ihrer Wohnung oder Ihrem verschlossenen Kellerabteil gestohlen wird. Für Diebstahl auf der Straße oder aus Gemeinschaftsräumen benötigen Sie den Baustein „Rad Plus“.
    supported: true
- passages:
  - >-
    Ihre Wohnung steht Ihnen am Anreisetag ab 16 Uhr zur Verfügung. Den Code für den Schlüsselkasten schicken wir Ihnen am Vortag per SMS, sodass Sie auch spätabends ankommen können. Am Abreisetag bitten wir Sie, die Räume bis 10 Uhr besenrein zu verlassen, den Geschirrspüler auszuräumen und den Müll in die Tonnen hinter dem Haus zu bringen.
  - >-
    Die Kurabgabe ist nicht im Mietpreis enthalten, weil wir sie lediglich im Auftrag der Gemeinde einziehen. Ihre Höhe richtet sich nach Ort und Saison, Kinder sind vielerorts befreit. Im Gegenzug erhalten Sie eine Gästekarte, mit der Sie an den Strand dürfen und in einigen Orten auch den Bus kostenlos nutzen können; bitte tragen Sie sie stets bei sich.
  - >-
    Welche Stornobedingungen bei Küstenquartier gelten, hängt von Ihrem Tarif ab, den Sie in der Buchungsbestätigung finden. Im Flex-Tarif können Sie bis 14 Tage vor Anreise kostenlos zurücktreten, danach berechnen wir 80 Prozent des Mietpreises. Im Spar-Tarif fällt dieser Satz von der Buchung an. Gelingt es uns, die Wohnung für denselben Zeitraum anderweitig zu vermieten, zahlen Sie statt der Stornokosten nur eine Bearbeitungsgebühr von 35 Euro.
  answers:
  - question: Bis wann kann ich meine Ferienwohnung kostenlos stornieren?
    answer: >-
      Bis zu 14 Tagen vor Anreise kann ich meine Ferienwohnung im Flex-Tarif kostenlos stornieren. In diesem Fall berechnen wir keine Stornokosten.
    supported: true
- passages:
  - >-
    Jeder Haushalt in Wendlingshausen kann zweimal im Jahr bis zu drei Kubikmeter Sperrmüll gebührenfrei abholen lassen; jede weitere Abfuhr kostet 45 Euro. Die Anmeldung erfolgt über das Bürgerportal oder telefonisch beim Abfallbetrieb, der Ihnen dann einen Termin nennt, meist innerhalb von drei Wochen. Stellen Sie die Sachen frühestens am Vorabend an den Straßenrand. Aus Kellern oder Wohnungen holen unsere Mitarbeiter sie nicht.
  - >-
    Farben, Lösungsmittel und Pflanzenschutzmittel dürfen weder in die Tonne noch in den Ausguss. Sie werden am Schadstoffmobil angenommen, das an jedem ersten Samstag im Monat auf dem Festplatz hält. Übergeben Sie die Behälter bitte persönlich und möglichst in der Originalverpackung, denn unbeaufsichtigt abgestellte Chemikalien gefährden Kinder und Tiere.
  - >-
    Die Gebühr für die Restmülltonne richtet sich nach deren Größe und wird dem Grundstückseigentümer in Rechnung gestellt. Nur er kann auch einen Tausch beantragen, Mieter wenden sich also an ihn oder an die Hausverwaltung. Fällt ausnahmsweise mehr Abfall an, etwa nach einer Feier, gibt es im Rathaus amtliche Säcke zu 6 Euro, die neben die Tonne gestellt werden.
  answers:
  - question: Wie melde ich Sperrmüll an und was kostet die Abholung?
    answer: >-
      Um Sperrmüll anzumelden, können Sie über das Bürgerportal oder telefonisch beim Abfallbetrieb einen Termin buchen. Die Gebühr für die Abholung der Sperrmülltonne beträgt je nach Größe 45 Euro für jede weitere Abfuhr nach dem ersten freien Abholtermin.
    supported: false
- passages:
  - >-
    Eine SEPA-Basislastschrift können Sie innerhalb von acht Wochen nach der Abbuchung ohne Angabe von Gründen zurückgeben. Wählen Sie dazu im Online-Banking der Auenbank den Umsatz aus und klicken Sie auf „Lastschrift zurückgeben“; der Betrag ist in der Regel am nächsten Bankarbeitstag wieder auf Ihrem Konto. Haben Sie dem Empfänger nie ein Mandat erteilt, verlängert sich die Frist auf 13 Monate. In diesem Fall wenden Sie sich bitte an Ihre Filiale, da die Rückgabe dann nicht online möglich ist.
  - >-
    Anders verhält es sich bei Überweisungen: Sobald sie ausgeführt sind, lassen sie sich nicht mehr widerrufen. Wir können die Bank des Empfängers zwar um Rückzahlung bitten (dafür berechnen wir 12 Euro), doch ob das Geld zurückkommt, hängt von dessen Zustimmung ab. Prüfen Sie die IBAN deshalb besonders sorgfältig, bevor Sie einen Auftrag freigeben.
  - >-
    Daueraufträge eignen sich für Zahlungen, deren Höhe gleich bleibt, etwa die Miete oder eine Sparrate. Sie können sie bis zum Vortag der Ausführung ändern, aussetzen oder löschen. Fällt der Termin auf ein Wochenende oder einen Feiertag, buchen wir am folgenden Bankarbeitstag; reicht das Guthaben nicht aus, erhalten Sie eine Nachricht in Ihr elektronisches Postfach.
  answers:
  - question: Kann ich eine Lastschrift zurückbuchen lassen?
    answer: >-
      Ja, Sie können eine Lastschrift innerhalb von acht Wochen nach der Abbuchung ohne Angabe von Gründen zurückgeben, sofern Sie dem Empfänger kein Mandat erteilt haben. Wenden Sie sich dann an Ihre Filiale, da die Rückgabe nicht online möglich ist.
    supported: false
- passages:
  - >-
    Unter Einstellungen > Nummernkreise legst du fest, wie deine Belege gezählt werden. Du kannst Platzhalter für Jahr und Monat verwenden und den Zähler zum Jahreswechsel automatisch zurücksetzen lassen. Entwürfe haben noch keine Nummer, denn diese wird erst beim Abschließen vergeben, sodass keine Lücken entstehen, wenn du einen Entwurf wieder verwirfst.
  - >-
    Sobald eine Rechnung verschickt wurde, ist sie festgeschrieben und lässt sich weder bearbeiten noch löschen. Um einen Fehler zu berichtigen, öffnest du sie und wählst „Stornieren und neu erstellen“. Fakturio erzeugt daraufhin eine Stornorechnung sowie einen Entwurf mit den bisherigen Positionen, den du anpassen kannst und der beim Abschließen eine neue Nummer bekommt. Beide Belege musst du selbst an den Kunden senden. Bereits zugeordnete Zahlungen werden nicht übernommen.
  - >-
    Im Tarif Pro kann Fakturio überfällige Rechnungen selbständig anmahnen. Voreingestellt sind drei Stufen, deren Abstände und Texte du frei ändern kannst. Damit niemand zu Unrecht eine Mahnung bekommt, solltest du dein Bankkonto verbinden; einzelne Kunden (etwa solche, mit denen du Raten vereinbart hast) lassen sich in ihren Stammdaten ausnehmen.
  answers:
  - question: Wie korrigiere ich in Fakturio eine Rechnung, die ich schon verschickt habe?
    answer: >-
      Um eine in Fakturio verschickte Rechnung zu korrigieren, öffne sie und wählst "Stornieren und neu erstellen".
    supported: true
- passages:
  - >-
    Merian kam 1647 in Frankfurt als Tochter des Kupferstechers Matthäus Merian zur Welt, der mit seinen Städteansichten berühmt geworden war, aber schon drei Jahre später starb. Das Malen lernte sie bei ihrem Stiefvater, dem Blumenmaler Jacob Marrel. Nach ihrer Heirat zog sie nach Nürnberg, wo sie junge Frauen im Zeichnen und Sticken unterrichtete und mit Farben handelte.
  - >-
    Als eine der Ersten beobachtete sie die Verwandlung der Raupen zu Schmetterlingen systematisch und bildete alle Stadien gemeinsam mit der jeweiligen Futterpflanze ab. 1699 reiste sie mit ihrer jüngeren Tochter Dorothea in die niederländische Kolonie Surinam, musste den Aufenthalt jedoch nach zwei Jahren krankheitshalber abbrechen. Das Werk über die dortigen Insekten, das 1705 in Amsterdam erschien, machte sie in ganz Europa bekannt.
  - >-
    Naturkundliche Prachtbände waren um 1700 ein geschäftliches Wagnis, denn Papier und Kupferplatten mussten lange vor dem Verkauf bezahlt werden. Viele Verleger warben deshalb vorab um Subskribenten. Die Käufer konnten meist zwischen einer schwarz-weißen und einer von Hand kolorierten Ausgabe wählen, wobei die letztere leicht das Doppelte oder Dreifache kostete.
  answers:
  - question: Wodurch wurde Maria Sibylla Merian bekannt?
    answer: >-
      Maria Sibylla Merian wurde durch ihre systematische Beobachtung und künstlerische Darstellung der Verwandlung von Raupen zu Schmetterlingen sowie durch ihr Werk über Insekten in Surinam bekannt.
    supported: true
- passages:
  - >-
    Zugvögel verfügen über mehrere Kompasse. Tagsüber richten sie sich nach der Sonne, deren Wanderung sie mit ihrer inneren Uhr verrechnen, nachts nach dem Drehpunkt des Sternenhimmels. Dass sie auch das Erdmagnetfeld nutzen, zeigte Wolfgang Wiltschko in den 1960er Jahren an Rotkehlchen. Wo der zugehörige Sinn sitzt, ist nicht abschließend geklärt; als aussichtsreichster Kandidat gilt ein lichtempfindliches Eiweiß in der Netzhaut.
  - >-
    Vor dem Aufbruch fressen sich viele Kleinvögel Fettreserven an, mit denen sie ihr Gewicht nahezu verdoppeln können. Die Gartengrasmücke etwa stellt dazu im Spätsommer von Insekten auf Beeren um. Während der Überquerung der Sahara baut sie neben dem Fett auch Teile ihres Verdauungstrakts ab, weshalb sie nach der Ankunft einige Tage braucht, ehe sie wieder normal fressen kann.
  - >-
    Die wissenschaftliche Beringung geht auf den dänischen Lehrer Hans Christian Mortensen zurück, der 1899 Stare mit nummerierten Metallringen versah. Wenig später griff Johannes Thienemann das Verfahren an der Vogelwarte Rossitten in großem Stil auf. Da nur wenige Ringe je wiedergefunden werden, setzt man heute bei größeren Arten zusätzlich Satellitensender ein.
  answers:
  - question: Wie finden Zugvögel ihren Weg?
    answer: >-
      Zugvögel orientieren sich mit Hilfe des Magnetfelds der Erde, der Sonne und des Sternenhimmels.
    supported: true
- passages:
  - >-
    Das Bundesverfassungsgericht nahm 1951 in Karlsruhe seine Arbeit auf, zunächst im Prinz-Max-Palais. Seit 1969 sitzt es in einem Ensemble flacher Pavillons am Schlossgarten, das der Architekt Paul Baumgarten entworfen hat und dessen große Glasflächen Offenheit ausdrücken sollen. Einen Umzug nach Berlin oder Potsdam lehnten die Richter im Jahr 2000 mehrheitlich ab.
  - >-
    Die 16 Mitglieder, die sich auf zwei Senate verteilen, werden je zur Hälfte vom Bundestag und vom Bundesrat gewählt. In beiden ist eine Zweidrittelmehrheit nötig, weshalb sich die Parteien gewöhnlich vorab verständigen. Wählbar ist, wer mindestens 40 Jahre alt ist und die Befähigung zum Richteramt besitzt. Die Gewählten ernennt der Bundespräsident; ihre Amtszeit dauert zwölf Jahre, längstens bis zur Altersgrenze von 68, und eine Wiederwahl ist ausgeschlossen.
  - >-
    Den weitaus größten Teil der Verfahren machen Verfassungsbeschwerden aus, die jeder erheben kann, der sich durch den Staat in seinen Grundrechten verletzt sieht. Zuvor muss er allerdings in der Regel den Rechtsweg ausgeschöpft haben. Über die meisten entscheiden Kammern aus drei Richtern, und nur ein sehr kleiner Teil hat am Ende Erfolg.
  answers:
  - question: Wie werden die Richter des Bundesverfassungsgerichts gewählt?
    answer: >-
      Die Richter des Bundesverfassungsgerichts werden von der Bundesversammlung gewählt, wobei die Bundesversammlung aus Mitgliedern des Bundestags und des Bundesrats besteht.
    supported: false
- passages:
  - >-
    Nördlingen besitzt eine vollständig erhaltene Stadtmauer, auf deren Wehrgang man die Altstadt umrunden kann. In der Mitte erhebt sich die spätgotische Georgskirche mit ihrem rund 90 Meter hohen Turm, den die Einheimischen Daniel nennen. Von ihm ruft noch heute abends ein Türmer, und bei klarem Wetter reicht der Blick bis zu den bewaldeten Höhen am Rand der Ebene.
  - >-
    Wegen seiner fruchtbaren Lössböden ist das Ries seit der Jungsteinzeit dicht besiedelt und zählt zu den Kornkammern Bayerns. Wald gibt es in der Ebene kaum. An den trockenen Hängen ringsum haben sich dagegen Wacholderheiden gehalten, die auf die Wanderschäferei zurückgehen und ohne regelmäßige Beweidung binnen weniger Jahrzehnte zuwachsen würden.
  - >-
    Das fast kreisrunde Becken von etwa 24 Kilometern Durchmesser hielt man lange für den Rest eines Vulkans. Erst 1960 wiesen die Amerikaner Eugene Shoemaker und Edward Chao im dortigen Gestein Coesit nach, ein Mineral, zu dessen Bildung ein weit höherer Druck nötig ist, als ihn ein Vulkanausbruch erzeugt. Seither steht fest, dass hier vor knapp 15 Millionen Jahren ein Asteroid einschlug. Der Krater füllte sich danach mit einem See, der allmählich verlandete.
  answers:
  - question: Wie ist das Nördlinger Ries entstanden?
    answer: >-
      Das Nördlinger Ries entstand vor etwa 15 Millionen Jahren durch den Einschlag eines Asteroiden, der einen Krater formte, der sich danach mit Wasser füllte und allmählich verlandete.
    supported: true
- passages:
  - >-
    Die Ungarn, seit vier Jahren ungeschlagen, führten in Bern schon nach acht Minuten 2:0, ehe Max Morlock und Helmut Rahn ausglichen; Rahn erzielte kurz vor Schluss auch das 3:2. Für die Überraschung werden mehrere Erklärungen genannt. Der Dauerregen kam den Deutschen entgegen, deren Schraubstollen auf dem tiefen Rasen besseren Halt gaben. Zudem war Ungarns Kapitän Ferenc Puskás nach einer Knöchelverletzung nicht in Form, und seine Mannschaft hatte im Halbfinale in die Verlängerung gemusst.
  - >-
    Da erst wenige Haushalte einen Fernseher besaßen, verfolgten die meisten Deutschen das Endspiel am Radio. Die Reportage von Herbert Zimmermann wurde so bekannt, dass man sie später den erhaltenen Filmaufnahmen unterlegte, zumal der Fernsehkommentar nicht überliefert ist. Dass er den Torwart Toni Turek einen Fußballgott nannte, trug ihm allerdings eine Rüge ein.
  - >-
    An der Endrunde in der Schweiz nahmen 16 Mannschaften teil. Ihr Modus war ungewöhnlich, denn in jeder Gruppe gab es zwei gesetzte Teams, die nicht gegeneinander antraten. Mit durchschnittlich mehr als fünf Treffern pro Partie war das Turnier außerordentlich torreich; allein im Viertelfinale zwischen Österreich und dem Gastgeber fielen zwölf.
  answers:
  - question: Warum gewann Deutschland 1954 das WM-Finale gegen Ungarn?
    answer: >-
      Deutschland gewann 1954 das WM-Finale gegen Ungarn, weil sie im letzten Moment das 3:2 erkämpften und den Gastgeber Österreich im Viertelfinale überraschend besiegten. Zudem profitierten die Deutschen vom ungleichen Rasen und der Verletzung des Ungarn-Kapitäns Ferenc Puskás, während die Ungarn durch ständigen Regen und die Formschwäche ihrer Mannschaft gestört
    supported: false
- passages:
  - >-
    Johann Friedrich Böttger, ein Apothekergehilfe, der behauptet hatte, Gold machen zu können, wurde von August dem Starken jahrelang festgehalten. Der Gelehrte Ehrenfried Walther von Tschirnhaus, der schon länger mit Brennspiegeln und Erden experimentierte, lenkte ihn auf die Keramik. Gemeinsam mit Freiberger Hüttenleuten gelang den beiden 1708 weißes Hartporzellan. Weil Tschirnhaus noch im selben Jahr starb, fiel der Ruhm Böttger zu; wem der größere Anteil gebührt, ist bis heute strittig.
  - >-
    Die 1710 gegründete Manufaktur wurde auf der Albrechtsburg in Meißen untergebracht, die sich gut bewachen ließ. Nur wenige Mitarbeiter kannten die gesamte Rezeptur. Dennoch blieb sie nicht lange geheim, denn einer von ihnen, Samuel Stöltzel, setzte sich 1719 nach Wien ab. Um die eigene Ware kenntlich zu machen, versah man sie bald darauf mit den gekreuzten Schwertern.
  - >-
    Das Zwiebelmuster, das um 1730 nach ostasiatischen Vorlagen entstand, zeigt seinem Namen zum Trotz gar keine Zwiebeln, sondern vermutlich Granatäpfel und Pfirsiche. Es wird mit Kobaltfarbe auf den noch porösen Scherben gemalt, was keine Korrektur erlaubt. Erst beim anschließenden Glasurbrand nimmt die zunächst graue Zeichnung ihr kräftiges Blau an.
  answers:
  - question: Wer hat das Meissener Porzellan erfunden?
    answer: >-
      August der Starke und Johann Friedrich Böttger erfanden das Meissener Porzellan, wobei Böttger 1708 mit seinem Entdeckung der Herstellung von weißem Hartporzellan und Ehrenfried Walther von Tschirnhaus von August dem Starken unterstützt wurde. Allerdings wird der größte Anteil des Ruhms dem Meißener Porzellan zuerkannt, da Böttger derjenige war, der es erfolgreich wirtschaftlich bet
    supported: false
- passages:
  - >-
    Funkwerk Flex M kostet 19,99 Euro im Monat und enthält 25 GB Datenvolumen sowie eine Telefon- und SMS-Flat. Der Tarif hat keine Mindestlaufzeit und ist mit einer Frist von 14 Tagen zum Monatsende kündbar. Der Anschlusspreis beträgt einmalig 29,99 Euro. Nicht verbrauchtes Datenvolumen verfällt am Monatsende. Nach Verbrauch des Volumens surfen Sie mit 64 kbit/s weiter.
  - >-
    Mit Funkwerk Fix M erhalten Sie 40 GB für monatlich 17,99 Euro bei 24 Monaten Mindestlaufzeit. Der Anschlusspreis entfällt, wenn Sie online bestellen und Ihre bisherige Rufnummer mitbringen; andernfalls berechnen wir 39,99 Euro. Restvolumen wird einmalig in den Folgemonat übertragen. Nach Ablauf der Mindestlaufzeit können Sie jederzeit mit einer Frist von einem Monat kündigen.
  - >-
    Roaming: In der EU sowie in Norwegen, Island und Liechtenstein nutzen Sie Ihren Tarif ohne Aufpreis. Die Schweiz und Großbritannien gehören zur Zone 2. Dort benötigen Sie zum Surfen den Reisepass S (2 GB, 7 Tage, 9,99 Euro) oder den Reisepass L (8 GB, 28 Tage, 24,99 Euro). Beide Pässe enden automatisch. Anrufe aus Zone 2 nach Deutschland kosten 0,49 Euro pro Minute.
  - >-
    Sie können sie rund um die Uhr in der App unter „Vertrag > SIM-Karte“ oder über die Hotline sperren lassen. Die Sperrung ist kostenlos. Eine Ersatzkarte aus Plastik kostet 14,99 Euro und ist in der Regel nach zwei bis drei Werktagen bei Ihnen. Ein neues eSIM-Profil stellen wir gratis bereit. Ihre Rufnummer bleibt in beiden Fällen erhalten, der Grundpreis läuft während der Sperre weiter.
  answers:
  - question: Unterschied Flex M und Fix M
    answer: >-
      Flex M bietet 25 GB Datenvolumen und einen Anschlusspreis von 29,99 Euro, während Fix M 40 GB bietet und den Anschlusspreis entfällt, wenn Sie innerhalb von 24 Monaten bestellen. Flex M ist kündbar mit einer Frist von 14 Tagen zum Monatsende, während Fix M eine Kündigungsfrist von einem Monat hat.
    supported: false
  - question: Kann ich in der Schweiz surfen?
    answer: >-
      Ja, in der Schweiz können Sie mit Funkwerk Flex M surfen, wenn Sie den Reisepass S oder den Reisepass L nutzen, aber Sie müssen für die Daten Gebühren bezahlen.
    supported: true
  - question: Muss ich bei Fix M einen Anschlusspreis zahlen?
    answer: >-
      Nein, bei Fix M entfällt der Anschlusspreis, wenn Sie online bestellen und Ihre bisherige Rufnummer mitbringen.
    supported: true
- passages:
  - >-
    Die Große Lautetalsperre wurde von 1928 bis 1932 nach Plänen des Ingenieurs Otto Wernicke errichtet. Ihre 58 Meter hohe Mauer aus Bruchstein staut bis zu 41 Millionen Kubikmeter Wasser. Anlass für den Bau war das Hochwasser vom Januar 1926, das in Lautenbrück 214 Häuser beschädigte. Seit 1957 dient sie auch der Trinkwasserversorgung; sie zählt zu den größten Talsperren des Berglands.
  - >-
    Sie liegt sieben Kilometer flussaufwärts und wurde erst 1964 fertiggestellt. Anders als ihre große Schwester besitzt die Kleine Lautetalsperre einen 27 Meter hohen Erddamm, den Karl Hesse entwarf. Der Stauraum beträgt 6 Millionen Kubikmeter. Am Nordufer ist das Baden von Mai bis September erlaubt, Motorboote sind ganzjährig verboten. Ein Campingplatz besteht seit 1971.
  - >-
    Versunkene Orte: Für die Große Lautetalsperre mussten 1931 die 340 Einwohner von Alt-Eschau ihre Häuser verlassen. Die meisten zogen in das neu angelegte Neu-Eschau, einige Familien nach Lautenbrück. Die Kirche wurde vor dem Einstau abgetragen. Im Dürresommer 2018 sank der Pegel so weit, dass die alte Dorfbrücke erstmals seit 1976 wieder zu sehen war.
  - >-
    Der Lauteverband ließ die Mauer der Großen Lautetalsperre zwischen 2003 und 2006 für 19 Millionen Euro sanieren. Dabei erhielt sie einen Kontrollgang und eine neue Abdichtung. Das Kraftwerk am Mauerfuß, seit 1934 in Betrieb, lief während der Arbeiten weiter. Für den Damm der Kleinen Lautetalsperre ist eine Instandsetzung ab 2027 vorgesehen, sofern das Land Fördermittel bewilligt.
  answers:
  - question: Was passierte mit Alt-Eschau?
    answer: >-
      Im Jahr 1931 mussten die 340 Einwohner von Alt-Eschau ihre Häuser verlassen, da die Große Lautetalsperre errichtet wurde.
    supported: true
  - question: wie teuer war der bau der kleinen lautetalsperre
    answer: >-
      Der Bau der Kleinen Lautetalsperre war für die Arbeiten 1985 mit rund 2 Millionen Euro (entspricht heute etwa 9 Millionen Euro) geschätzt.
    supported: false
- passages:
  - >-
    Voyager 1 startete am 5. September 1977 von Cape Canaveral. Die Sonde flog im März 1979 am Jupiter und im November 1980 am Saturn vorbei. Der nahe Vorbeiflug am Mond Titan lenkte sie aus der Ebene der Planetenbahnen, sodass keine weiteren Planeten erreichbar waren. Im August 2012 überquerte sie als erstes von Menschen gebautes Objekt die Heliopause, rund 121 Astronomische Einheiten von der Sonne entfernt.
  - >-
    Sie hob bereits am 20. August 1977 ab, war aber auf einer langsameren Bahn unterwegs als ihre Schwestersonde. Voyager 2 passierte Jupiter im Juli 1979, Saturn im August 1981, Uranus im Januar 1986 und Neptun im August 1989. Die beiden äußeren Planeten hat bis heute keine andere Sonde besucht. Den interstellaren Raum erreichte sie im November 2018 bei etwa 119 Astronomischen Einheiten.
  - >-
    Die Vorgänger: Pioneer 10 wurde im März 1972 gestartet, durchquerte als erste Sonde den Asteroidengürtel und erreichte im Dezember 1973 den Jupiter. Ihr letztes Signal wurde im Januar 2003 empfangen. Pioneer 11 folgte im April 1973 und flog 1979 als erste Sonde am Saturn vorbei. Beide tragen eine vergoldete Aluminiumplakette, auf der ein Mann und eine Frau abgebildet sind.
  - >-
    An Bord beider Voyager-Sonden befindet sich eine vergoldete Kupferplatte mit Bildern, Naturgeräuschen, rund 90 Minuten Musik und Grüßen in 55 Sprachen. Den Inhalt wählte ein Komitee unter Leitung von Carl Sagan aus. Strom liefern je drei Radionuklidbatterien, deren Leistung jährlich um etwa vier Watt sinkt. Einzelne Instrumente könnten nach Einschätzung der NASA bis in die 2030er-Jahre arbeiten.
  answers:
  - question: Welche Voyager-Sonde startete zuerst?
    answer: >-
      Die Voyager 1-Sonde startete zuerst am 5. September 1977, während Voyager 2 am 20. August 1977 gestartet wurde.
    supported: false
  - question: An welchen Planeten flog Voyager 1 vorbei?
    answer: >-
      Voyager 1 flog vorbei am Jupiter und am Saturn.
    supported: true
  - question: Wann kam das letzte Signal von Pioneer 11?
    answer: >-
      Das letzte Signal von Pioneer 11 wurde im Januar 2003 empfangen.
    supported: false
- passages:
  - >-
    Der Große Stadtbrand von Wendlau brach in der Nacht zum 14. August 1726 in der Gerbergasse aus. Vermutlich hatte ein Bäckergeselle glühende Asche in einem Holzfass gelagert; bewiesen wurde das nie. Bei starkem Ostwind brannten binnen elf Stunden 412 der 560 Häuser nieder, darunter das Rathaus und die Lateinschule. 23 Menschen starben. Die Nikolaikirche blieb unversehrt.
  - >-
    Schon 1634 hatte ein Feuer die Stadt getroffen, als kaiserliche Truppen die Untere Vorstadt in Brand schossen. Damals wurden 96 Häuser, das Spital und der Turm der Nikolaikirche zerstört, 51 Einwohner kamen ums Leben. Der Chronist Balthasar Reuß berichtet, die Bürger hätten den Winter in den Felsenkellern verbracht. Das Spital wurde erst 1659 wieder aufgebaut.
  - >-
    Herzog Ernst Ludwig beauftragte 1727 den Landbaumeister Johann Georg Feil mit dem Wiederaufbau. Feil legte ein rechtwinkliges Straßennetz an, die neue Bauordnung verbot Strohdächer und schrieb Brandmauern vor. Wer sein Haus ganz aus Stein errichtete, war zehn Jahre lang von der Steuer befreit. Das neue Rathaus, ein Werk von Feils Schüler Anton Merz, wurde 1738 eingeweiht.
  - >-
    Stadtmuseum Wendlau, Raum 4: Zu sehen sind lederne Löscheimer, eine Handdruckspritze von 1741 und ein Modell der Stadt vor dem Großen Brand. Die Spendenliste von 1726 verzeichnet Gaben aus 38 Städten, allein Nürnberg schickte 900 Gulden. Seit 1826 erinnert jedes Jahr am 14. August ein Glockenläuten an das Unglück. Die Freiwillige Feuerwehr wurde 1862 gegründet.
  answers:
  - question: Was war die Ursache des Stadtbrands von 1726?
    answer: >-
      Die Ursache des Stadtbrands von 1726 in Wendlau wurde wahrscheinlich durch einen Bäckergesellen verursacht, der glühende Asche in einem Holzfass lagerte.
    supported: true
  - question: Welcher Brand in Wendlau war schlimmer, 1634 oder 1726?
    answer: >-
      Der Brand von 1726 war schlimmer, da er 412 von 560 Häusern zerstörte und 23 Menschen das Leben kostete, während der Brand 1634 96 Häuser und das Spital zerstörte und 51 Menschen tötete.
    supported: true
- passages:
  - >-
    Der Siebenschläfer (Glis glis) ist mit 13 bis 18 Zentimetern Körperlänge der größte europäische Bilch. Er hat graues Fell und einen buschigen Schwanz und frisst vor allem Bucheckern, Eicheln und Früchte. Sein Winterschlaf in Erdhöhlen dauert meist von September bis Mai. In Jahren, in denen die Buchen kaum Samen tragen, verzichten viele Tiere auf die Fortpflanzung.
  - >-
    Man erkennt ihn an der schwarzen Augenmaske und der weißen Schwanzquaste. Der Gartenschläfer (Eliomys quercinus) frisst neben Früchten viele Insekten, Spinnen und Schnecken. Sein Verbreitungsgebiet ist in 30 Jahren um etwa die Hälfte geschrumpft. Die Gründe sind nicht abschließend geklärt; als mögliche Ursachen gelten Insektenschwund und Rattengift. In Wiesbaden und Mainz ist er noch häufig.
  - >-
    Die Haselmaus ist trotz ihres Namens keine Maus, sondern ebenfalls ein Bilch. Das nur 15 bis 40 Gramm schwere Tier baut kugelige Nester aus Gras und Laub in Hecken und Brombeergebüsch. Den Winter verschläft es von Oktober bis April am Boden. Nachweisen lässt sich die Art an Haselnüssen mit kreisrund aufgenagtem Loch. 2017 war sie in Deutschland Tier des Jahres.
  - >-
    Poltergeister unterm Dach: Siebenschläfer sind nachtaktiv und ziehen im Sommer gern auf Dachböden, wo sie Dämmung und Kabel annagen können. Da sie besonders geschützt sind, dürfen sie nicht getötet und nur mit Genehmigung der Naturschutzbehörde gefangen werden. Stark riechende Mittel wie Essig helfen allenfalls vorübergehend. Am besten verschließt man die Zugänge im Spätherbst, wenn die Tiere ausgezogen sind.
  answers:
  - question: Warum wird der Gartenschläfer seltener?
    answer: >-
      Der Gartenschläfer wird seltener, weil seine Population durch Insektenschwund und Rattengift geschädigt wird, was möglicherweise zu einem Rückgang der Nahrungszufuhr führt. Zudem ist sein Verbreitungsgebiet in 30 Jahren um etwa die Hälfte geschrumpft.
    supported: false
  - question: Siebenschläfer auf dem Dachboden was tun
    answer: >-
      Um siebenschläfer auf dem Dachboden zu vertreiben, sollten die Zugänge im Spätherbst verschlossen werden, wenn die Tiere ausgezogen sind.
    supported: true
  - question: Wer schläft länger, Siebenschläfer oder Haselmaus?
    answer: >-
      Der Siebenschläfer schläft länger. Er verschläft vom September bis Mai, während die Haselmaus nur von Oktober bis April verschläft.
    supported: true
- passages:
  - >-
    Das Girokonto Klar der Isarbank ist kostenlos, wenn monatlich mindestens 900 Euro eingehen oder Sie jünger als 27 Jahre sind. Sonst beträgt das Entgelt 4,90 Euro im Monat. Eine Visa-Debitkarte ist inklusive, die Girocard kostet 1 Euro monatlich. Mit der Debitkarte heben Sie im Euroraum dreimal pro Monat gebührenfrei Bargeld ab, jede weitere Abhebung kostet 2 Euro.
  - >-
    Für 11,90 Euro im Monat bietet das Girokonto Komfort eine Girocard, eine goldene Kreditkarte und weltweit unbegrenzt gebührenfreie Abhebungen. Automatenbetreiber können eigene Entgelte verlangen, die wir nicht erstatten. Die enthaltene Reiserücktrittsversicherung gilt nur für Reisen, die vollständig mit der Kreditkarte bezahlt wurden, und leistet bis 5.000 Euro. Der Dispozins liegt bei 8,9 Prozent.
  - >-
    Überweisungslimit ändern: Voreingestellt sind 3.000 Euro pro Tag. Im Online-Banking können Sie das Limit unter „Service > Limits“ dauerhaft auf bis zu 20.000 Euro anheben; die Änderung wird aus Sicherheitsgründen nach 24 Stunden wirksam. Für höhere Beträge richten wir telefonisch ein Einmallimit ein, das drei Tage gilt. Senkungen greifen sofort. Jede Änderung bestätigen Sie in der TAN-App.
  - >-
    Es wird mit 2,1 Prozent pro Jahr verzinst, für Neukunden in den ersten vier Monaten mit 3,0 Prozent bis zu einem Guthaben von 50.000 Euro. Die Zinsen auf dem Tagesgeldkonto schreiben wir vierteljährlich gut. Auszahlungen sind nur auf Ihr hinterlegtes Referenzkonto möglich. Beim Festgeld ab 2.500 Euro Anlagesumme erhalten Sie für zwölf Monate 2,6 Prozent.
  answers:
  - question: Ist das Girokonto Klar kostenlos?
    answer: >-
      Das Girokonto Klar ist grundsätzlich kostenlos, wenn monatlich mindestens 900 Euro eingehen oder Sie jünger als 27 Jahre sind.
    supported: true
  - question: Wie hoch ist der Dispozins beim Konto Klar?
    answer: >-
      Der Dispozins beim Konto Klar beträgt 8,9 Prozent.
    supported: false
- passages:
  - >-
    Bei der Stichwahl am 9. Oktober 2022 wurde die parteilose Juristin Sabine Oltmann mit 52,4 Prozent zur Oberbürgermeisterin von Harlingstadt gewählt. Sie setzte sich gegen Baudezernent Frank Riedel (CDU) durch, der im ersten Wahlgang mit 38,1 zu 31,6 Prozent noch vorn gelegen hatte. Die Wahlbeteiligung sank von 47 Prozent im ersten Durchgang auf 39 Prozent. Oltmann trat das Amt am 1. November an.
  - >-
    Er führte das Rathaus von 2006 bis 2022 und verzichtete aus Altersgründen auf eine dritte Amtszeit. In die Ära von Günter Oltmanns (SPD), der mit seiner Nachfolgerin nicht verwandt ist, fielen der Bau des Klinikums und der Verkauf der städtischen Wohnungsgesellschaft für 210 Millionen Euro. 2014 war der frühere Schulleiter mit 58,7 Prozent im ersten Wahlgang bestätigt worden.
  - >-
    Im Wahlkampf versprach Sabine Oltmann 600 neue Kitaplätze und einen Bürgerentscheid über die Westumgehung. Riedel wollte die Straße sofort bauen und die Gewerbesteuer senken. Die Grünen, deren Kandidat Timo Baas mit 17,2 Prozent ausgeschieden war, riefen zur Wahl Oltmanns auf; die SPD gab keine Empfehlung ab. Nach Ansicht des Politologen Ralf Denker könnte der Aufruf der Grünen den Ausschlag gegeben haben.
  - >-
    Harlingstadt: Beim Bürgerentscheid am 18. Juni 2023 haben 55,8 Prozent gegen die Westumgehung gestimmt. Das Quorum wurde deutlich erreicht, der Rat ist zwei Jahre an das Ergebnis gebunden. Die 6,4 Kilometer lange Straße sollte 48 Millionen Euro kosten. Nur in den Stadtteilen Westerfeld und Moorhusen überwogen die Befürworter. Die Handelskammer sprach von einer vertanen Chance.
  answers:
  - question: Wer gewann die OB-Wahl 2022 in Harlingstadt?
    answer: >-
      Sabine Oltmann gewann die OB-Wahl 2022 in Harlingstadt mit 52,4 Prozent der Stimmen.
    supported: true
  - question: Wer hat Oltmann in der Stichwahl unterstützt?
    answer: >-
      Die Grünen haben Oltmann in der Stichwahl unterstützt.
    supported: true
  - question: Wie hoch war die Beteiligung am Bürgerentscheid zur Westumgehung?
    answer: >-
      Die Beteiligung am Bürgerentscheid zur Westumgehung betrug 55,8 Prozent.
    supported: false
- passages:
  - >-
    Der TSV Eichenrode ist ein 1908 gegründeter Sportverein, dessen Handballer von 1984 bis 1997 in der höchsten Spielklasse antraten. Unter Trainer Milan Kovač wurden sie 1989 Pokalsieger und 1991 Vizemeister. Die Heimspiele finden in der Weserhalle mit 3.200 Plätzen statt. Rekordtorschütze ist der Linksaußen Jens Harms mit 1.412 Treffern in 305 Spielen.
  - >-
    Pokalfinale 1989: Vor 4.500 Zuschauern in Kassel schlug der TSV Eichenrode den VfL Marbeck am 27. Mai mit 24:22 nach Verlängerung. Zur Pause hatte Marbeck noch 12:8 geführt. Bester Werfer der Partie war der Marbecker Uwe Stahl mit neun Toren, für den TSV traf Harms siebenmal. Zwei Jahre später standen sich beide erneut im Endspiel gegenüber; diesmal gewann Marbeck in Essen 19:17.
  - >-
    Der Lokalrivale SG Eichenrode-Süd entstand 1972 aus einer Fusion zweier Turnvereine und ist vor allem für seine Frauenmannschaft bekannt, die 1994 und 1996 unter Trainerin Petra Wolff Meister wurde. Die SG spielt in der Sporthalle am Mühlgraben (1.100 Plätze). Ein Zusammenschluss mit dem TSV scheiterte 2004 am Votum der SG-Mitglieder, von denen 61 Prozent dagegen stimmten.
  - >-
    Nachdem der Hauptsponsor, die Möbelfabrik Dreyer, im Februar 1997 Konkurs angemeldet hatte, erhielt der TSV keine Lizenz mehr und musste trotz Tabellenplatz neun in die Regionalliga absteigen. Die Schulden beliefen sich auf 1,3 Millionen Mark. Harms wechselte im Sommer nach Marbeck, Kovač hatte den Verein schon 1993 verlassen. Erst 2011 gelang der Aufstieg in die zweite Liga.
  answers:
  - question: Wie ging das Pokalfinale 1989 aus?
    answer: >-
      Im Pokalfinale 1989 gewann der TSV Eichenrode vor 4.500 Zuschauern in Kassel mit 24:22 nach Verlängerung gegen den VfL Marbeck.
    supported: true
  - question: Warum stieg der TSV Eichenrode 1997 ab?
    answer: >-
      Der TSV Eichenrode stieg 1997 in die Regionalliga ab, weil sein Hauptsponsor, die Möbelfabrik Dreyer, im Februar 1997 Konkurs angemeldet hatte und die Lizenz des Vereins daraufhin entzogen wurde.
    supported: true
  - question: Gab es eine Fusion von TSV und SG Eichenrode-Süd?
    answer: >-
      Ja, es gab eine Fusion, jedoch scheiterte sie 2004 am Votum der SG-Mitglieder.
    supported: false
- passages:
  - >-
    Hedwig Rautenberg (* 9. März 1881 in Stettin; † 2. November 1954 in Lübeck) war eine deutsche Malerin. Die Tochter eines Reeders studierte ab 1901 bei Emil Tornow in Berlin und lebte von 1906 bis 1909 in Paris. Nach ihrer Rückkehr ließ sie sich auf Hiddensee nieder, wo vor allem Hafenbilder und Porträts von Fischerfrauen entstanden. 1912 heiratete sie den Arzt Paul Lindow.
  - >-
    Ihre jüngere Schwester Marta Rautenberg (1885–1962) wandte sich der Bildhauerei zu und lernte in München bei Josef Aigner. Für die Bronzegruppe „Die Wartenden“ erhielt Marta 1927 den Ostseepreis. Die Schwestern stellten nur einmal gemeinsam aus, 1924 in der Hamburger Galerie Voss. Marta blieb unverheiratet und emigrierte 1936 nach Schweden, wo sie als Zeichenlehrerin arbeitete.
  - >-
    Das Ölgemälde „Netzflickerinnen am Abend“ von 1913 gilt als Hedwig Rautenbergs Hauptwerk. Es war seit 1945 verschollen und tauchte 1998 auf einer Auktion in Kopenhagen wieder auf. Die Kunsthalle Travestadt erwarb es 2001 von einem Privatsammler für 180.000 Mark. Die Kunsthistorikerin Ute Brandes vermutet, dass die Figur am linken Bildrand die Mutter der Malerin darstellt.
  - >-
    Bei einem Atelierbrand gingen 1931 rund 120 Gemälde Hedwig Rautenbergs verloren; die Ursache wurde nie geklärt. Bereits 1929 hatte sie die Ölmalerei wegen einer Allergie gegen Terpentin aufgegeben und arbeitete seitdem nur noch in Aquarell. Ihr Nachlass mit etwa 600 Blättern und 900 Briefen wird seit 1970 im Stadtarchiv verwahrt. Eine erste Retrospektive fand 1981 statt.
  answers:
  - question: Bei wem hat Hedwig Rautenberg studiert?
    answer: >-
      Hedwig Rautenberg studierte ab 1901 bei Emil Tornow in Berlin.
    supported: true
  - question: Warum hörte Hedwig Rautenberg mit der Ölmalerei auf?
    answer: >-
      Hedwig Rautenberg hörte mit der Ölmalerei auf, weil sie eine Allergie gegen Terpentin entwickelte.
    supported: true
- passages:
  - >-
    Der Saugroboter Nivo R5 arbeitet mit einer Akkuladung bis zu 110 Minuten und lädt in etwa vier Stunden wieder auf. Sein Staubbehälter fasst 450 Milliliter und wird von Hand geleert. Er überwindet Schwellen bis 15 Millimeter und speichert eine Raumkarte. Eine Wischfunktion hat er nicht. Für die Einrichtung in der Nivo-App ist ein WLAN mit 2,4 GHz nötig; 5-GHz-Netze werden nicht unterstützt.
  - >-
    Nivo R5 Pro: Das Modell saugt und wischt, läuft im Leisemodus bis zu 180 Minuten und speichert Karten für vier Etagen. Im Turbomodus verkürzt sich die Laufzeit auf rund 70 Minuten. Die Absaugstation nimmt den Staub in einem 2,5-Liter-Beutel auf, der je nach Haushalt bis zu acht Wochen reicht. Füllen Sie nur klares Wasser in den Tank, da Reinigungsmittel die Pumpe beschädigen können.
  - >-
    Fehlercodes für alle R5-Modelle: E1 bedeutet, dass ein Rad blockiert ist. Setzen Sie das Gerät auf eine ebene Fläche. Bei E2 hat sich die Hauptbürste verfangen; schalten Sie den Roboter aus, entnehmen Sie die Bürste und entfernen Sie Haare und Fäden. E4 weist auf verschmutzte Absturzsensoren hin, die Sie mit einem trockenen Tuch abwischen. Bei E7 (Akkufehler) wenden Sie sich bitte an den Kundendienst.
  - >-
    Wir gewähren auf alle Saugroboter 24 Monate Garantie, auf den Akku 12 Monate. Wenn Sie Ihr Gerät innerhalb von 30 Tagen nach dem Kauf registrieren, verlängert sich die Gerätegarantie auf 36 Monate; der Akku ist davon ausgenommen. Bürsten und Filter sind Verschleißteile und nicht abgedeckt. Für Garantiereparaturen erhalten Sie ein kostenloses Versandetikett, die Bearbeitung dauert etwa zehn Werktage.
  answers:
  - question: Was bedeutet Fehler E2?
    answer: >-
      Fehler E2 bedeutet, dass sich die Hauptbürste des Saugroboters verfangen hat.
    supported: true
  - question: Wie lange lädt der R5 Pro?
    answer: >-
      Der R5 Pro lädt in etwa 45 Minuten auf.
    supported: false
  - question: Wie lange habe ich Garantie auf den Akku?
    answer: >-
      Die Garantie für den Akku beträgt 12 Monate.
    supported: true
