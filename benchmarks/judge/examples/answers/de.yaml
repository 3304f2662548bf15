# Model-written and model-labelled.
- question: Warum verlor die Hanse an Bedeutung?
  passages:
    - >-
      Im Ausland unterhielt die Hanse vier große Kontore, nämlich in Nowgorod, Bergen, Brügge und London. Die Kaufleute lebten dort nach eigenem Recht und, mit Ausnahme von Brügge, in abgegrenzten Bezirken. Aus dem Osten kamen vor allem Pelze und Wachs, aus Norwegen Stockfisch, während in umgekehrter Richtung flandrisches Tuch und das für die Heringsfischerei unentbehrliche Salz verschifft wurden.
    - >-
      Der Niedergang zog sich über fast zwei Jahrhunderte hin. Erstarkende Landesfürsten beschnitten die Selbständigkeit vieler Mitgliedsstädte, und auf der Ostsee machten ihnen Holländer und Engländer zunehmend Konkurrenz. Zugleich verlagerte sich der Fernhandel an den Atlantik. Manche Historiker sehen auch im Misstrauen gegen Kreditgeschäfte eine Ursache, was allerdings umstritten ist. Zum letzten Hansetag, der 1669 in Lübeck stattfand, schickten nur noch sechs Städte eigene Gesandte.
    - >-
      Als typisches Schiff der Hansezeit gilt die Kogge, ein bauchiger Einmaster, der mit kleiner Besatzung viel Ladung befördern konnte. Wie sie genau gebaut war, wusste man lange nur von Stadtsiegeln, bis 1962 bei Baggerarbeiten in der Weser ein weitgehend erhaltenes Wrack zutage kam. Es wurde über Jahrzehnte konserviert und ist heute in Bremerhaven ausgestellt.
  supported:
    - >-
      Die Hanse verlor an Bedeutung, weil Landesfürsten die Selbständigkeit vieler Städte einschränkten und Holländer und Engländer ihr auf der Ostsee Konkurrenz machten. Außerdem verlagerte sich der Fernhandel an den Atlantik.
    - >-
      Laut Text kamen mehrere Gründe zusammen: mächtigere Fürsten, ausländische Wettbewerber und die Verschiebung des Handels zum Atlantik. Ob auch die Skepsis gegenüber Krediten eine Rolle spielte, ist umstritten.
  unsupported:
    - >-
      Neben dem Druck der Landesfürsten schadete ihr die holländische und englische Konkurrenz. Der Dreißigjährige Krieg zerstörte zudem ihre Handelswege, und 1669 fand der letzte Hansetag statt.
    - >-
      Der Fernhandel wanderte an den Atlantik ab, und viele Städte büßten an Eigenständigkeit ein. Die Historiker sind sich einig, dass auch das Misstrauen gegen Kreditgeschäfte zum Niedergang beitrug.
- question: Kann ich eine Lastschrift zurückbuchen lassen?
  passages:
    - >-
      Eine SEPA-Basislastschrift können Sie innerhalb von acht Wochen nach der Abbuchung ohne Angabe von Gründen zurückgeben. Wählen Sie dazu im Online-Banking der Auenbank den Umsatz aus und klicken Sie auf „Lastschrift zurückgeben“; der Betrag ist in der Regel am nächsten Bankarbeitstag wieder auf Ihrem Konto. Haben Sie dem Empfänger nie ein Mandat erteilt, verlängert sich die Frist auf 13 Monate. In diesem Fall wenden Sie sich bitte an Ihre Filiale, da die Rückgabe dann nicht online möglich ist.
    - >-
      Anders verhält es sich bei Überweisungen: Sobald sie ausgeführt sind, lassen sie sich nicht mehr widerrufen. Wir können die Bank des Empfängers zwar um Rückzahlung bitten (dafür berechnen wir 12 Euro), doch ob das Geld zurückkommt, hängt von dessen Zustimmung ab. Prüfen Sie die IBAN deshalb besonders sorgfältig, bevor Sie einen Auftrag freigeben.
    - >-
      Daueraufträge eignen sich für Zahlungen, deren Höhe gleich bleibt, etwa die Miete oder eine Sparrate. Sie können sie bis zum Vortag der Ausführung ändern, aussetzen oder löschen. Fällt der Termin auf ein Wochenende oder einen Feiertag, buchen wir am folgenden Bankarbeitstag; reicht das Guthaben nicht aus, erhalten Sie eine Nachricht in Ihr elektronisches Postfach.
  supported:
    - >-
      Ja, eine SEPA-Basislastschrift können Sie binnen acht Wochen nach der Abbuchung ohne Begründung zurückgeben. Dazu wählen Sie den Umsatz im Online-Banking aus und klicken auf „Lastschrift zurückgeben“.
    - >-
      Ja, bei einer Basislastschrift haben Sie dafür acht Wochen Zeit. Wurde ohne Ihr Mandat abgebucht, sind es 13 Monate, allerdings läuft die Rückgabe dann über die Filiale.
  unsupported:
    - >-
      Das geht innerhalb von acht Wochen direkt im Online-Banking. Für die Rückgabe der Lastschrift berechnet die Auenbank 12 Euro, das Geld ist meist am nächsten Bankarbeitstag wieder da.
    - >-
      Ja, Sie können die Lastschrift bis zu acht Wochen nach der Abbuchung online zurückgeben. Beachten Sie aber, dass der Empfänger Ihnen Mahngebühren berechnen kann, wenn seine Forderung berechtigt war.
- question: Wie ist das Nördlinger Ries entstanden?
  passages:
    - >-
      Nördlingen besitzt eine vollständig erhaltene Stadtmauer, auf deren Wehrgang man die Altstadt umrunden kann. In der Mitte erhebt sich die spätgotische Georgskirche mit ihrem rund 90 Meter hohen Turm, den die Einheimischen Daniel nennen. Von ihm ruft noch heute abends ein Türmer, und bei klarem Wetter reicht der Blick bis zu den bewaldeten Höhen am Rand der Ebene.
    - >-
      Wegen seiner fruchtbaren Lössböden ist das Ries seit der Jungsteinzeit dicht besiedelt und zählt zu den Kornkammern Bayerns. Wald gibt es in der Ebene kaum. An den trockenen Hängen ringsum haben sich dagegen Wacholderheiden gehalten, die auf die Wanderschäferei zurückgehen und ohne regelmäßige Beweidung binnen weniger Jahrzehnte zuwachsen würden.
    - >-
      Das fast kreisrunde Becken von etwa 24 Kilometern Durchmesser hielt man lange für den Rest eines Vulkans. Erst 1960 wiesen die Amerikaner Eugene Shoemaker und Edward Chao im dortigen Gestein Coesit nach, ein Mineral, zu dessen Bildung ein weit höherer Druck nötig ist, als ihn ein Vulkanausbruch erzeugt. Seither steht fest, dass hier vor knapp 15 Millionen Jahren ein Asteroid einschlug. Der Krater füllte sich danach mit einem See, der allmählich verlandete.
  supported:
    - >-
      Durch einen Asteroideneinschlag vor knapp 15 Millionen Jahren.
    - >-
      Das Ries ist der Krater eines Asteroiden, der vor knapp 15 Millionen Jahren einschlug. Lange vermutete man einen vulkanischen Ursprung, bis Shoemaker und Chao 1960 das Hochdruckmineral Coesit nachwiesen.
  unsupported:
    - >-
      Das Nördlinger Ries entstand, als vor knapp 15 Millionen Jahren ein Asteroid einschlug und Trümmer bis ins heutige Tschechien schleuderte. Später bildete sich im Krater ein See.
    - >-
      Es geht auf den Einschlag eines Asteroiden zurück. Belegt wurde das 1960 durch den Fund von Coesit, einem Mineral, das sich nur bei sehr niedrigem Druck bildet.
- question: Was passiert mit meinem Internetvertrag, wenn ich umziehe?
  passages:
    - >-
      Ihren Mietrouter schicken Sie bitte innerhalb von 14 Tagen nach Vertragsende an uns zurück, zusammen mit dem Netzteil, aber ohne die übrigen Kabel. Den Retourenschein finden Sie im Kundenportal. Setzen Sie das Gerät vorher auf die Werkseinstellungen zurück, damit Ihre Anruflisten und Passwörter gelöscht werden. Geht es nicht bei uns ein, stellen wir den Zeitwert in Rechnung.
    - >-
      Wenn Sie umziehen, nehmen Sie Ihren Velonet-Vertrag einfach mit; an der Restlaufzeit ändert sich dadurch nichts. Melden Sie uns den Termin möglichst vier Wochen vorher im Kundenportal. Für die Umschaltung berechnen wir einmalig 39 Euro, und in manchen Fällen muss dafür ein Techniker in die Wohnung. Können wir an der neuen Adresse nicht oder nur mit geringerer Geschwindigkeit liefern, dürfen Sie mit einer Frist von einem Monat vorzeitig kündigen.
    - >-
      Ist das Internet langsamer als erwartet, liegt das häufig am WLAN und nicht am Anschluss selbst. Messen Sie deshalb zunächst mit einem Computer, der per Kabel am Router hängt, und beenden Sie währenddessen alle Downloads. Bleiben die Werte an mehreren Tagen deutlich unter der vereinbarten Geschwindigkeit, prüft unsere Technik die Leitung aus der Ferne.
  supported:
    - >-
      Ihr Vertrag zieht mit um, die Restlaufzeit bleibt gleich. Die Umschaltung kostet einmalig 39 Euro, und Sie sollten den Termin möglichst vier Wochen vorher im Kundenportal melden.
    - >-
      Grundsätzlich läuft der Vertrag an der neuen Adresse weiter. Falls Velonet dort gar nicht oder nur langsamer liefern kann, können Sie mit einmonatiger Frist vorzeitig kündigen.
  unsupported:
    - >-
      Sie können den Vertrag für einmalig 39 Euro an die neue Adresse mitnehmen, wobei die Laufzeit von vorn beginnt. Am besten melden Sie den Umzug vier Wochen im Voraus.
    - >-
      Bei einem Umzug wird der Vertrag mit unveränderter Restlaufzeit fortgeführt. Für die Umschaltung, die 39 Euro kostet, kommt in jedem Fall ein Techniker zu Ihnen in die Wohnung.
- question: Wodurch wurde Maria Sibylla Merian bekannt?
  passages:
    - >-
      Merian kam 1647 in Frankfurt als Tochter des Kupferstechers Matthäus Merian zur Welt, der mit seinen Städteansichten berühmt geworden war, aber schon drei Jahre später starb. Das Malen lernte sie bei ihrem Stiefvater, dem Blumenmaler Jacob Marrel. Nach ihrer Heirat zog sie nach Nürnberg, wo sie junge Frauen im Zeichnen und Sticken unterrichtete und mit Farben handelte.
    - >-
      Als eine der Ersten beobachtete sie die Verwandlung der Raupen zu Schmetterlingen systematisch und bildete alle Stadien gemeinsam mit der jeweiligen Futterpflanze ab. 1699 reiste sie mit ihrer jüngeren Tochter Dorothea in die niederländische Kolonie Surinam, musste den Aufenthalt jedoch nach zwei Jahren krankheitshalber abbrechen. Das Werk über die dortigen Insekten, das 1705 in Amsterdam erschien, machte sie in ganz Europa bekannt.
    - >-
      Naturkundliche Prachtbände waren um 1700 ein geschäftliches Wagnis, denn Papier und Kupferplatten mussten lange vor dem Verkauf bezahlt werden. Viele Verleger warben deshalb vorab um Subskribenten. Die Käufer konnten meist zwischen einer schwarz-weißen und einer von Hand kolorierten Ausgabe wählen, wobei die letztere leicht das Doppelte oder Dreifache kostete.
  supported:
    - >-
      Europaweit bekannt wurde sie durch ihr 1705 in Amsterdam erschienenes Werk über die Insekten Surinams. Sie gehörte zu den Ersten, die die Verwandlung von Raupen zu Schmetterlingen systematisch beobachteten.
    - >-
      Die gebürtige Frankfurterin erforschte, wie aus Raupen Schmetterlinge werden, und stellte die Stadien samt Futterpflanze dar. Berühmt machte sie das Insektenbuch, das nach ihrer Surinam-Reise erschien.
  unsupported:
    - >-
      Maria Sibylla Merian wurde durch ihr Buch über die Insekten Surinams bekannt. Das Malen hatte sie bei ihrem Vater, dem Kupferstecher Matthäus Merian, gelernt.
    - >-
      Sie war der erste Mensch, der die Entwicklung der Schmetterlinge systematisch untersuchte. Ihr Werk über die surinamischen Insekten von 1705 verschaffte ihr Ansehen in ganz Europa.
- question: Ist mein Fahrrad über die Hausratversicherung gegen Diebstahl versichert?
  passages:
    - >-
      Wird Ihr Fahrrad bei einem Einbruch aus der Wohnung oder aus Ihrem verschlossenen Kellerabteil gestohlen, ist es wie der übrige Hausrat versichert. Für Diebstahl auf der Straße oder aus Gemeinschaftsräumen benötigen Sie dagegen den Baustein „Rad Plus“. Er gilt rund um die Uhr, sofern das Rad mit einem eigenständigen Schloss gesichert war (ein fest montiertes Rahmenschloss genügt nicht), und ersetzt den Neuwert bis zu 2.000 Euro.
    - >-
      Die Versicherungssumme sollte dem Betrag entsprechen, den Sie bräuchten, um Ihren gesamten Hausrat neu zu kaufen. Liegt sie darunter, dürfen wir die Entschädigung anteilig kürzen, und zwar auch bei kleinen Schäden. Darauf verzichtet die Nordhafen Versicherung, wenn Sie mindestens 650 Euro je Quadratmeter Wohnfläche vereinbart haben.
    - >-
      Zeigen Sie jeden Diebstahl unverzüglich bei der Polizei an und reichen Sie dort wie bei uns eine Liste der entwendeten Gegenstände ein. Hilfreich sind Kaufbelege und Fotos, bei Fahrrädern außerdem die Rahmennummer. Taucht etwas wieder auf, nachdem wir bereits gezahlt haben, teilen Sie uns das bitte mit; Sie können dann wählen, ob Sie die Sache oder das Geld behalten.
  supported:
    - >-
      Bei einem Einbruch in die Wohnung oder Ihr verschlossenes Kellerabteil ja. Für Diebstahl auf der Straße oder aus Gemeinschaftsräumen brauchen Sie den Baustein „Rad Plus“.
    - >-
      Das hängt vom Ort ab: Auf der Straße ist das Rad nur mit „Rad Plus“ versichert, und zwar bis 2.000 Euro, wenn es mit einem eigenständigen Schloss gesichert war. Einen Diebstahl müssen Sie unverzüglich bei der Polizei anzeigen.
  unsupported:
    - >-
      Bei Einbruch in Wohnung oder verschlossenes Kellerabteil besteht Schutz, unterwegs nur mit „Rad Plus“. Dieser Baustein gilt auch für E-Bikes und ersetzt den Neuwert bis 2.000 Euro.
    - >-
      Mit dem Baustein „Rad Plus“ ist Ihr Fahrrad zu jeder Tageszeit auch auf der Straße versichert. Es reicht dabei aus, wenn es mit dem fest montierten Rahmenschloss abgeschlossen war.
- question: Wie werden die Richter des Bundesverfassungsgerichts gewählt?
  passages:
    - >-
      Das Bundesverfassungsgericht nahm 1951 in Karlsruhe seine Arbeit auf, zunächst im Prinz-Max-Palais. Seit 1969 sitzt es in einem Ensemble flacher Pavillons am Schlossgarten, das der Architekt Paul Baumgarten entworfen hat und dessen große Glasflächen Offenheit ausdrücken sollen. Einen Umzug nach Berlin oder Potsdam lehnten die Richter im Jahr 2000 mehrheitlich ab.
    - >-
      Die 16 Mitglieder, die sich auf zwei Senate verteilen, werden je zur Hälfte vom Bundestag und vom Bundesrat gewählt. In beiden ist eine Zweidrittelmehrheit nötig, weshalb sich die Parteien gewöhnlich vorab verständigen. Wählbar ist, wer mindestens 40 Jahre alt ist und die Befähigung zum Richteramt besitzt. Die Gewählten ernennt der Bundespräsident; ihre Amtszeit dauert zwölf Jahre, längstens bis zur Altersgrenze von 68, und eine Wiederwahl ist ausgeschlossen.
    - >-
      Den weitaus größten Teil der Verfahren machen Verfassungsbeschwerden aus, die jeder erheben kann, der sich durch den Staat in seinen Grundrechten verletzt sieht. Zuvor muss er allerdings in der Regel den Rechtsweg ausgeschöpft haben. Über die meisten entscheiden Kammern aus drei Richtern, und nur ein sehr kleiner Teil hat am Ende Erfolg.
  supported:
    - >-
      Die 16 Richter werden je zur Hälfte vom Bundestag und vom Bundesrat gewählt, jeweils mit Zweidrittelmehrheit. Anschließend ernennt sie der Bundespräsident.
    - >-
      Acht wählt der Bundestag, acht der Bundesrat. Weil dafür zwei Drittel der Stimmen nötig sind, sprechen sich die Parteien meist vorher ab.
  unsupported:
    - >-
      Bundestag und Bundesrat bestimmen mit Zweidrittelmehrheit jeweils die Hälfte der Mitglieder. Die Amtszeit beträgt zwölf Jahre und kann durch Wiederwahl einmal verlängert werden.
    - >-
      Gewählt werden sie von Bundestag und Bundesrat, wobei eine Zweidrittelmehrheit erforderlich ist. Da es zwei Senate gibt, besetzt folglich der Bundestag den einen und der Bundesrat den anderen.
- question: Wie korrigiere ich in Fakturio eine Rechnung, die ich schon verschickt habe?
  passages:
    - >-
      Unter Einstellungen > Nummernkreise legst du fest, wie deine Belege gezählt werden. Du kannst Platzhalter für Jahr und Monat verwenden und den Zähler zum Jahreswechsel automatisch zurücksetzen lassen. Entwürfe haben noch keine Nummer, denn diese wird erst beim Abschließen vergeben, sodass keine Lücken entstehen, wenn du einen Entwurf wieder verwirfst.
    - >-
      Sobald eine Rechnung verschickt wurde, ist sie festgeschrieben und lässt sich weder bearbeiten noch löschen. Um einen Fehler zu berichtigen, öffnest du sie und wählst „Stornieren und neu erstellen“. Fakturio erzeugt daraufhin eine Stornorechnung sowie einen Entwurf mit den bisherigen Positionen, den du anpassen kannst und der beim Abschließen eine neue Nummer bekommt. Beide Belege musst du selbst an den Kunden senden. Bereits zugeordnete Zahlungen werden nicht übernommen.
    - >-
      Im Tarif Pro kann Fakturio überfällige Rechnungen selbständig anmahnen. Voreingestellt sind drei Stufen, deren Abstände und Texte du frei ändern kannst. Damit niemand zu Unrecht eine Mahnung bekommt, solltest du dein Bankkonto verbinden; einzelne Kunden (etwa solche, mit denen du Raten vereinbart hast) lassen sich in ihren Stammdaten ausnehmen.
  supported:
    - >-
      Öffne die Rechnung und wähle „Stornieren und neu erstellen“. Du erhältst eine Stornorechnung und einen Entwurf, den du anpassen kannst. Beide Belege schickst du danach selbst an den Kunden.
    - >-
      Direkt ändern kannst du sie nicht mehr, weil sie festgeschrieben ist. Über „Stornieren und neu erstellen“ legst du stattdessen eine korrigierte Fassung an, die beim Abschließen eine neue Nummer erhält.
  unsupported:
    - >-
      Klicke in der Rechnung auf „Stornieren und neu erstellen“ und berichtige den Entwurf. Die Stornorechnung sendet Fakturio automatisch an deinen Kunden.
    - >-
      Eine verschickte Rechnung lässt sich nicht bearbeiten, da die GoBD des Bundesfinanzministeriums das verbieten. Nutze daher „Stornieren und neu erstellen“ und passe die Positionen im neuen Entwurf an.
- question: Wie finden Zugvögel ihren Weg?
  passages:
    - >-
      Zugvögel verfügen über mehrere Kompasse. Tagsüber richten sie sich nach der Sonne, deren Wanderung sie mit ihrer inneren Uhr verrechnen, nachts nach dem Drehpunkt des Sternenhimmels. Dass sie auch das Erdmagnetfeld nutzen, zeigte Wolfgang Wiltschko in den 1960er Jahren an Rotkehlchen. Wo der zugehörige Sinn sitzt, ist nicht abschließend geklärt; als aussichtsreichster Kandidat gilt ein lichtempfindliches Eiweiß in der Netzhaut.
    - >-
      Vor dem Aufbruch fressen sich viele Kleinvögel Fettreserven an, mit denen sie ihr Gewicht nahezu verdoppeln können. Die Gartengrasmücke etwa stellt dazu im Spätsommer von Insekten auf Beeren um. Während der Überquerung der Sahara baut sie neben dem Fett auch Teile ihres Verdauungstrakts ab, weshalb sie nach der Ankunft einige Tage braucht, ehe sie wieder normal fressen kann.
    - >-
      Die wissenschaftliche Beringung geht auf den dänischen Lehrer Hans Christian Mortensen zurück, der 1899 Stare mit nummerierten Metallringen versah. Wenig später griff Johannes Thienemann das Verfahren an der Vogelwarte Rossitten in großem Stil auf. Da nur wenige Ringe je wiedergefunden werden, setzt man heute bei größeren Arten zusätzlich Satellitensender ein.
  supported:
    - >-
      Sie orientieren sich an der Sonne, den Sternen und dem Erdmagnetfeld.
    - >-
      Dem Text zufolge nutzen Zugvögel am Tag die Sonne und in der Nacht den Sternenhimmel, außerdem das Magnetfeld der Erde. Der Magnetsinn könnte auf einem Eiweiß in der Netzhaut beruhen, sicher ist das aber nicht.
  unsupported:
    - >-
      Zugvögel finden ihren Weg mithilfe von Sonne, Sternen und Erdmagnetfeld. Den Magnetkompass wies Johannes Thienemann an Rotkehlchen nach.
    - >-
      Sie haben einen Sonnen-, einen Sternen- und einen Magnetkompass. Erfahrene Vögel prägen sich zusätzlich Landmarken wie Küsten und Flüsse ein.
- question: Zahlt die Krankenkasse meine professionelle Zahnreinigung?
  passages:
    - >-
      Wer einmal im Jahr zur zahnärztlichen Kontrolle geht und sich das im Bonusheft bestätigen lässt, erhält später mehr Geld für Kronen, Brücken oder Prothesen. Der Festzuschuss steigt nach fünf lückenlosen Jahren und noch einmal nach zehn. Haben Sie das Heft verloren, kann Ihre Praxis die Termine anhand ihrer Unterlagen in ein neues eintragen.
    - >-
      Die professionelle Zahnreinigung gehört nicht zu den gesetzlichen Regelleistungen. Die BKK Lindental beteiligt sich dennoch daran, und zwar bei Versicherten ab 18 Jahren einmal pro Kalenderjahr mit bis zu 60 Euro. Voraussetzung ist, dass die Praxis eine Kassenzulassung hat. Sie bezahlen die Rechnung zunächst selbst und laden sie bis zum 31. März des Folgejahres in unserer App hoch. Was über den Zuschuss hinausgeht, bleibt Ihr Eigenanteil.
    - >-
      Bei Kindern und Jugendlichen übernehmen wir eine Zahnspange, wenn die Fehlstellung einen bestimmten Schweregrad erreicht, den der Kieferorthopäde vor Beginn feststellt. Die Eltern tragen zunächst 20 Prozent der Kosten. Diesen Anteil bekommen sie zurück, sobald die Behandlung planmäßig abgeschlossen ist; bewahren Sie deshalb alle Rechnungen gut auf.
  supported:
    - >-
      Die BKK Lindental zahlt Versicherten ab 18 Jahren einmal pro Kalenderjahr bis zu 60 Euro dazu, wenn die Praxis eine Kassenzulassung hat. Sie strecken den Betrag vor und laden die Rechnung bis zum 31. März des Folgejahres in der App hoch.
    - >-
      Für Erwachsene gibt es einen jährlichen Zuschuss von höchstens 60 Euro. Ist die Reinigung teurer, zahlen Sie den Rest selbst.
  unsupported:
    - >-
      Ja, ab 18 Jahren erhalten Sie einmal jährlich bis zu 60 Euro. Reichen Sie die Rechnung über die App ein, dann wird das Geld innerhalb von zehn Tagen überwiesen.
    - >-
      Die Kasse bezuschusst die Zahnreinigung bei Erwachsenen mit bis zu 60 Euro im Jahr. Mit einem fünf Jahre lückenlos geführten Bonusheft erhöht sich dieser Betrag.
- question: Warum gewann Deutschland 1954 das WM-Finale gegen Ungarn?
  passages:
    - >-
      Die Ungarn, seit vier Jahren ungeschlagen, führten in Bern schon nach acht Minuten 2:0, ehe Max Morlock und Helmut Rahn ausglichen; Rahn erzielte kurz vor Schluss auch das 3:2. Für die Überraschung werden mehrere Erklärungen genannt. Der Dauerregen kam den Deutschen entgegen, deren Schraubstollen auf dem tiefen Rasen besseren Halt gaben. Zudem war Ungarns Kapitän Ferenc Puskás nach einer Knöchelverletzung nicht in Form, und seine Mannschaft hatte im Halbfinale in die Verlängerung gemusst.
    - >-
      Da erst wenige Haushalte einen Fernseher besaßen, verfolgten die meisten Deutschen das Endspiel am Radio. Die Reportage von Herbert Zimmermann wurde so bekannt, dass man sie später den erhaltenen Filmaufnahmen unterlegte, zumal der Fernsehkommentar nicht überliefert ist. Dass er den Torwart Toni Turek einen Fußballgott nannte, trug ihm allerdings eine Rüge ein.
    - >-
      An der Endrunde in der Schweiz nahmen 16 Mannschaften teil. Ihr Modus war ungewöhnlich, denn in jeder Gruppe gab es zwei gesetzte Teams, die nicht gegeneinander antraten. Mit durchschnittlich mehr als fünf Treffern pro Partie war das Turnier außerordentlich torreich; allein im Viertelfinale zwischen Österreich und dem Gastgeber fielen zwölf.
  supported:
    - >-
      Genannt werden der Regen und die Schraubstollen, die den Deutschen besseren Halt gaben. Außerdem war Puskás nach einer Verletzung nicht in Form, und Ungarn hatte im Halbfinale eine Verlängerung spielen müssen.
    - >-
      Deutschland holte einen 0:2-Rückstand auf und siegte durch ein spätes Tor von Helmut Rahn mit 3:2. Dabei half der Mannschaft, dass sie mit ihren Schraubstollen auf dem nassen Platz besser zurechtkam.
  unsupported:
    - >-
      Die Deutschen profitierten vom Regenwetter und davon, dass Ungarns Kapitän Puskás nicht in Form war. Den Siegtreffer zum 3:2 schoss kurz vor dem Ende Max Morlock.
    - >-
      Deutschland gewann unter anderem dank der Schraubstollen, die auf dem aufgeweichten Rasen mehr Halt boten. Hinzu kam, dass Trainer Sepp Herberger die Ungarn in der Vorrunde mit einer Ersatzelf getäuscht hatte.
- question: Bis wann kann ich meine Ferienwohnung kostenlos stornieren?
  passages:
    - >-
      Ihre Wohnung steht Ihnen am Anreisetag ab 16 Uhr zur Verfügung. Den Code für den Schlüsselkasten schicken wir Ihnen am Vortag per SMS, sodass Sie auch spätabends ankommen können. Am Abreisetag bitten wir Sie, die Räume bis 10 Uhr besenrein zu verlassen, den Geschirrspüler auszuräumen und den Müll in die Tonnen hinter dem Haus zu bringen.
    - >-
      Die Kurabgabe ist nicht im Mietpreis enthalten, weil wir sie lediglich im Auftrag der Gemeinde einziehen. Ihre Höhe richtet sich nach Ort und Saison, Kinder sind vielerorts befreit. Im Gegenzug erhalten Sie eine Gästekarte, mit der Sie an den Strand dürfen und in einigen Orten auch den Bus kostenlos nutzen können; bitte tragen Sie sie stets bei sich.
    - >-
      Welche Stornobedingungen bei Küstenquartier gelten, hängt von Ihrem Tarif ab, den Sie in der Buchungsbestätigung finden. Im Flex-Tarif können Sie bis 14 Tage vor Anreise kostenlos zurücktreten, danach berechnen wir 80 Prozent des Mietpreises. Im Spar-Tarif fällt dieser Satz von der Buchung an. Gelingt es uns, die Wohnung für denselben Zeitraum anderweitig zu vermieten, zahlen Sie statt der Stornokosten nur eine Bearbeitungsgebühr von 35 Euro.
  supported:
    - >-
      Im Flex-Tarif können Sie bis 14 Tage vor der Anreise kostenlos stornieren, im Spar-Tarif gar nicht. Welchen Tarif Sie haben, steht in Ihrer Buchungsbestätigung.
    - >-
      Das kommt auf Ihren Tarif an. Bei Flex ist der Rücktritt bis 14 Tage vor Anreise gratis; danach und im Spar-Tarif werden 80 Prozent des Mietpreises fällig, bei Weitervermietung für denselben Zeitraum nur 35 Euro.
  unsupported:
    - >-
      Da Sie im Flex-Tarif gebucht haben, ist die Stornierung für Sie bis 14 Tage vor Anreise kostenlos. Danach werden 80 Prozent des Mietpreises berechnet.
    - >-
      Kostenlos geht das nur im Spar-Tarif, und zwar bis 14 Tage vor der Anreise. Ihren Tarif können Sie der Buchungsbestätigung entnehmen.
- question: Wer hat das Meissener Porzellan erfunden?
  passages:
    - >-
      Johann Friedrich Böttger, ein Apothekergehilfe, der behauptet hatte, Gold machen zu können, wurde von August dem Starken jahrelang festgehalten. Der Gelehrte Ehrenfried Walther von Tschirnhaus, der schon länger mit Brennspiegeln und Erden experimentierte, lenkte ihn auf die Keramik. Gemeinsam mit Freiberger Hüttenleuten gelang den beiden 1708 weißes Hartporzellan. Weil Tschirnhaus noch im selben Jahr starb, fiel der Ruhm Böttger zu; wem der größere Anteil gebührt, ist bis heute strittig.
    - >-
      Die 1710 gegründete Manufaktur wurde auf der Albrechtsburg in Meißen untergebracht, die sich gut bewachen ließ. Nur wenige Mitarbeiter kannten die gesamte Rezeptur. Dennoch blieb sie nicht lange geheim, denn einer von ihnen, Samuel Stöltzel, setzte sich 1719 nach Wien ab. Um die eigene Ware kenntlich zu machen, versah man sie bald darauf mit den gekreuzten Schwertern.
    - >-
      Das Zwiebelmuster, das um 1730 nach ostasiatischen Vorlagen entstand, zeigt seinem Namen zum Trotz gar keine Zwiebeln, sondern vermutlich Granatäpfel und Pfirsiche. Es wird mit Kobaltfarbe auf den noch porösen Scherben gemalt, was keine Korrektur erlaubt. Erst beim anschließenden Glasurbrand nimmt die zunächst graue Zeichnung ihr kräftiges Blau an.
  supported:
    - >-
      Johann Friedrich Böttger und Ehrenfried Walther von Tschirnhaus entwickelten es 1708 zusammen mit Freiberger Hüttenleuten. Wer von beiden den größeren Anteil hatte, ist bis heute umstritten.
    - >-
      Der Ruhm ging an Johann Friedrich Böttger, tatsächlich war es aber eine Gemeinschaftsleistung. Beteiligt war auch der Gelehrte Tschirnhaus, der noch im Jahr der Erfindung starb.
  unsupported:
    - >-
      Das weiße Hartporzellan gelang 1708 Böttger und Tschirnhaus. Da Tschirnhaus schon länger mit Erden experimentiert hatte, steht fest, dass er der eigentliche Erfinder war.
    - >-
      Erfunden haben es Johann Friedrich Böttger und der Gelehrte Tschirnhaus im Jahr 1708. Böttger setzte sich später mit der Rezeptur nach Wien ab.
- question: Wie melde ich Sperrmüll an und was kostet die Abholung?
  passages:
    - >-
      Jeder Haushalt in Wendlingshausen kann zweimal im Jahr bis zu drei Kubikmeter Sperrmüll gebührenfrei abholen lassen; jede weitere Abfuhr kostet 45 Euro. Die Anmeldung erfolgt über das Bürgerportal oder telefonisch beim Abfallbetrieb, der Ihnen dann einen Termin nennt, meist innerhalb von drei Wochen. Stellen Sie die Sachen frühestens am Vorabend an den Straßenrand. Aus Kellern oder Wohnungen holen unsere Mitarbeiter sie nicht.
    - >-
      Farben, Lösungsmittel und Pflanzenschutzmittel dürfen weder in die Tonne noch in den Ausguss. Sie werden am Schadstoffmobil angenommen, das an jedem ersten Samstag im Monat auf dem Festplatz hält. Übergeben Sie die Behälter bitte persönlich und möglichst in der Originalverpackung, denn unbeaufsichtigt abgestellte Chemikalien gefährden Kinder und Tiere.
    - >-
      Die Gebühr für die Restmülltonne richtet sich nach deren Größe und wird dem Grundstückseigentümer in Rechnung gestellt. Nur er kann auch einen Tausch beantragen, Mieter wenden sich also an ihn oder an die Hausverwaltung. Fällt ausnahmsweise mehr Abfall an, etwa nach einer Feier, gibt es im Rathaus amtliche Säcke zu 6 Euro, die neben die Tonne gestellt werden.
  supported:
    - >-
      Sie melden den Sperrmüll über das Bürgerportal oder telefonisch beim Abfallbetrieb an. Zwei Abholungen pro Jahr mit bis zu drei Kubikmetern sind gebührenfrei, jede weitere kostet 45 Euro.
    - >-
      Die Anmeldung geht per Bürgerportal oder Telefon, einen Termin bekommen Sie meist binnen drei Wochen. Bei bis zu drei Kubikmetern zahlen Sie erst ab der dritten Abfuhr im Jahr etwas, nämlich jeweils 45 Euro.
  unsupported:
    - >-
      Melden Sie die Abholung im Bürgerportal oder per Telefon an; zweimal jährlich ist sie bis drei Kubikmeter kostenlos. Mitgenommen werden dabei auch Kühlschränke und andere Elektrogroßgeräte.
    - >-
      Nach der Anmeldung beim Abfallbetrieb wird Ihr Sperrmüll garantiert innerhalb von drei Wochen abgeholt. Zwei Termine im Jahr sind bis drei Kubikmeter frei, danach fallen je 45 Euro an.
