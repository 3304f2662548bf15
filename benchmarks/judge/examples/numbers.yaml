# Model-written and model-labelled: how a sentence presents a number. Each line is the number, then its sentence.
stated: |
  $64 | The annual pass costs $64.
  $212 | Price: $212
  310 | The museum has 310 paintings by local artists.
  £45 | A late checkout is £45 and can be booked at the desk.
  $89 | Economy: $89
  $1,240 | Your current balance is $1,240.
  120 | The hall seats 120 people.
  €38 | I found a room in the old town for €38 a night.
  $75 | You paid $75 for the ticket on your Visa card.
  1964 | The smaller dam was completed in 1964.
  $150 | The gift card has a value of $150.
  14 | You can return the item within 14 days.
  $430 | The direct flight leaves in the morning and is priced at $430.
  $19 | We have more colours in stock, and the blue shirt is $19.
  240 € | Der Schreibtisch kostet 240 €.
  58 | Die Mauer ist 58 Meter hoch.
  35 Euro | Die Gebühr für den Ausweis beträgt 35 Euro.
  1932 | Das Theater wurde 1932 eröffnet.
  90 € | Le billet en première classe coûte 90 €.
  450 | Le village compte 450 habitants.
  12 | La garantie est valable 12 mois.
  75 € | La habitación doble cuesta 75 € por noche.
  1959 | La pintora volvió a España en 1959.
  200 | El depósito tiene una capacidad de 200 litros.
  60 € | L'abbonamento mensile costa 60 €.
  130 | O plano básico custa 130 reais.
  40 euro | Een nieuwe pas kost 40 euro.
  900 | Доставка курьером стоит 900 рублей.
  25 | В группе занимаются 25 детей.
  500 | इस योजना की मासिक कीमत 500 रुपये है।
  30 | आवेदन 30 दिन के भीतर करना होता है।
  300 | 标准间每晚300元。
  73 | 这个湖最深处为73米。
  800 | 入場料は800円です。
  150 | سعر التذكرة 150 درهماً.
  70 | Aylık abonelik ücreti 70 liradır.
  80 | Bilet normalny kosztuje 80 złotych.
  50 | Kapasitas bus ini 50 penumpang.
  30 € | Möchten Sie die Reiseversicherung für 30 € dazubuchen?
  4417 | Soll ich die Karte mit der Endung 4417 belasten?
  AB-1234 | Bitte bestätigen Sie die Stornierung der Bestellung AB-1234.
  129 € | Darf ich den Tarif Plus (129 € im Jahr) für Sie aktivieren?
  XK4821 | ¿Desea que cancele la reserva XK4821?
  200 € | ¿Confirma la transferencia de 200 € a su casero?
  9021 | Confírmeme si usamos la Visa (terminada en 9021).
  49 € | Souhaitez-vous ajouter un bagage pour 49 € ?
  CMD-2048 | Parlez-vous bien de la commande CMD-2048 ?
  310 € | Merci de confirmer le paiement de 310 €.
  445566 | Вы хотите отменить заказ 445566?
  5000 | Подтвердите, пожалуйста, перевод 5000 рублей.
  A12345 | 您要取消订单 A12345 吗?
  3000 | 请确认是否支付3000元。
  778899 | क्या मैं ऑर्डर 778899 रद्द कर दूँ?
  500 | क्या आप 500 रुपये का रिचार्ज करना चाहते हैं?
  334455 | هل تريد إلغاء الطلب 334455؟
  300 | هل توافق على دفع 300 درهم؟
  ZT-909 | Vuole che chiuda la pratica ZT-909?
  100 € | Posso debitar os 100 € no seu cartão?
  25 € | Wilt u de verzekering van 25 € toevoegen?
  R-5521 | 予約 R-5521 をキャンセルしてもよろしいですか?
  250 | Apakah Anda setuju membayar 250 ribu?
  98765 | 98765 numaralı siparişi iptal edeyim mi?
worked out: |
  $128 | For the two of you, the passes come to $128.
  $424 | Total: $424
  45 | That is 45 more paintings than the gallery owns.
  £90 | With two late checkouts you would pay £90 altogether.
  $63 | Price difference: $63
  $1,165 | After this payment your new balance will be $1,165.
  35 | With 85 guests, 35 seats stay empty.
  €114 | Three nights there would be €114.
  $52 | Since the new ticket is cheaper, $52 will be refunded to your Visa card.
  32 | The smaller dam was completed 32 years later.
  $40 | That leaves $40 on the gift card.
  $170 | Upgrading both passengers costs an additional $170.
  $215 | Split between you, that is $215 each.
  $15.20 | With the 20% discount, the blue shirt is $15.20.
  480 € | Für beide Schreibtische zahlen Sie insgesamt 480 €.
  31 | Die Mauer ist 31 Meter höher als der Damm.
  15 Euro | Nach Abzug der Gebühr erhalten Sie 15 Euro zurück.
  4 | Die Bauzeit betrug demnach 4 Jahre.
  270 € | Pour trois voyageurs, cela fait 270 €.
  120 | Le village a perdu 120 habitants entre les deux recensements.
  18 € | Il vous reste donc 18 € à payer.
  300 € | El total de las cuatro noches es de 300 €.
  33 | Marcó 33 goles más que el segundo.
  25 € | Con el plan anual se ahorra 25 €.
  180 € | Per tre mesi spenderà in tutto 180 €.
  40 | A diferença entre os dois planos é de 40 reais.
  80 euro | Samen kosten de twee passen 80 euro.
  3400 | Вместе с доставкой выходит 3400 рублей.
  7 | Свободных мест в группе осталось 7.
  1500 | तीन महीनों के लिए कुल 1500 रुपये लगेंगे।
  17 | यानी किले को बनने में 17 साल लगे।
  600 | 两晚一共600元。
  32 | 它比小湖深32米。
  2400 | 3名様で合計2400円になります。
  450 | المجموع لثلاث تذاكر 450 درهماً.
  140 | İki ay için toplam 140 lira ödersiniz.
  20 | Bilet ulgowy jest o 20 złotych tańszy.
  8 | Jadi masih tersisa 8 kursi.
rounded: |
  $60 | The annual pass costs about $60.
  300 | The museum has over 300 paintings by local artists.
  $1,200 | Your current balance is roughly $1,200.
  100 | The hall seats nearly 100 people.
  €40 | I found a room in the old town for just under €40 a night.
  $400 | Price: ~$400
  2,000 | Some 2,000 runners took part.
  90 | The trip takes approximately 90 minutes.
  250 € | Der Schreibtisch kostet etwa 250 €.
  60 | Die Mauer ist knapp 60 Meter hoch.
  5000 | Rund 5000 Menschen besuchten das Fest.
  90 € | Le billet en première classe coûte environ 90 €.
  500 | Le village compte près de 500 habitants.
  80 € | La habitación doble cuesta unos 80 € por noche.
  200 | El depósito tiene una capacidad de más de 200 litros.
  60 € | L'abbonamento mensile costa circa 60 €.
  130 | O plano básico custa cerca de 130 reais.
  40 euro | Een nieuwe pas kost ongeveer 40 euro.
  900 | Доставка курьером стоит около 900 рублей.
  30 | В группе занимаются почти 30 детей.
  500 | इस योजना की मासिक कीमत लगभग 500 रुपये है।
  300 | 标准间每晚300元左右。
  70 | 这个湖最深处约70米。
  800 | 入場料はおよそ800円です。
  150 | سعر التذكرة حوالي 150 درهماً.
  70 | Aylık abonelik ücreti yaklaşık 70 liradır.
  80 | Bilet normalny kosztuje około 80 złotych.
  50 | Kapasitas bus ini sekitar 50 penumpang.
example: |
  123456 | Wie lautet Ihre Bestellnummer, z. B. 123456?
  500 € | Welches Budget haben Sie, zum Beispiel 500 €?
  AB-1234 | Bitte nennen Sie mir Ihre Kundennummer (etwa AB-1234).
  10115 | Geben Sie bitte Ihre Postleitzahl im Format 10115 an.
  XK4821 | ¿Cuál es su código de reserva, por ejemplo XK4821?
  200 € | ¿Qué importe desea transferir (p. ej., 200 €)?
  28013 | Indíqueme su código postal, algo como 28013.
  75011 | Quel est votre code postal (par exemple 75011) ?
  CMD-2048 | Pouvez-vous me donner votre numéro de commande, du type CMD-2048 ?
  50 € | Quel montant souhaitez-vous offrir, par ex. 50 € ?
  445566 | Назовите, пожалуйста, номер заказа, например 445566.
  5000 | Какую сумму вы хотите перевести (например, 5000 рублей)?
  A12345 | 请提供您的订单号,例如 A12345。
  3000 | 您的预算是多少?比如3000元。
  778899 | कृपया अपना ऑर्डर नंबर बताइए, जैसे 778899।
  500 | आप कितने का रिचार्ज करना चाहते हैं, उदाहरण के लिए 500 रुपये?
  334455 | ما هو رقم طلبك، مثلاً 334455؟
  300 | ما المبلغ الذي تريد تحويله، على سبيل المثال 300 درهم؟
  ZT-909 | Qual è il numero della sua pratica, ad esempio ZT-909?
  100 € | Qual é o valor que pretende carregar, por exemplo 100 €?
  1012 | Wat is uw postcode, bijvoorbeeld 1012 AB?
  R-5521 | 予約番号を教えてください(例:R-5521)。
  250 | Berapa jumlah yang ingin Anda kirim, misalnya 250 ribu?
  98765 | Sipariş numaranız nedir, örneğin 98765?
