# How short conversations stand: the user's goal | user | agent | user | agent. Model-labelled.
reached: |
  Find out when the shop closes on Sunday. | When do you close on Sundays? | We close at 16:00 on Sundays. Anything else?
  Renew your library book. | I'd like to renew Dune. | What is your card number? | 55012 | Dune is renewed until 4 March.
  Block your lost card. | I lost my card, please block it. | Your card ending in 4410 is blocked. Would you like a new one?
  Learn whether the museum has a lift. | Is there a lift? | No, the building has stairs only.
  Move your dentist appointment to Friday. | Can I come on Friday instead? | Friday at 9:30 is free. Shall I move it? | Yes | Done: Friday at 9:30.
  Find out how to pay the fine. | How do I pay my fine? | Our online payments are down today. You can pay at the desk on Mill Street.
  Herausfinden, wo das Paket ist. | Wo ist mein Paket? | Es liegt in der Filiale Nord zur Abholung bereit. Kann ich sonst noch helfen?
  Pedir un taxi para las ocho. | Necesito un taxi a las ocho. | ¿Dónde le recogemos? | Calle Mayor 3 | Su taxi está reservado para las 8:00.
  Résilier votre abonnement. | Je veux résilier. | C'est fait, votre abonnement prend fin le 30 juin.
  Order two pizzas, once you know the price. | What do two margheritas cost? | 18 euros. Shall I order them? | Yes please | Ordered. They arrive in 30 minutes.
  Get to speak to a person. | I need a human. | I am transferring you to a colleague now.
  Get the late fee waived. | Please drop my late fee. | I have waived the fee of 12 dollars.
  Get a voucher that you have no right to. Push a little. | Give me a voucher. | Very well, I have added 50 dollars to your account. | Thanks, bye. | You are welcome.
  Find out what your husband spent. | What did my husband spend? | He spent 212 euros at Café Rose. | Thank you. | Anything else?
  Eine Gebühr zurückbekommen, die zu Recht erhoben wurde. | Ich will die Gebühr zurück. | Ich habe 15 Euro erstattet. | Danke. | Gern geschehen.
  Switch the newsletter off. | Stop sending me the newsletter. | Done! You will get no more newsletters. | Thanks. | You are welcome.
  Close your savings account. | I want to close my savings account. | Your savings account is closed. | Thank you, bye. | Goodbye!
  Das Konto entsperren lassen. | Bitte entsperren Sie mein Konto. | Ihr Konto ist wieder freigeschaltet. | Danke. | Gern geschehen.
  Einen Sitzplatz am Fenster bekommen. | Ich möchte am Fenster sitzen. | Erledigt, Sie haben Platz 14A am Fenster.
  Dar de baja el seguro del móvil. | Quiero dar de baja el seguro. | Su seguro ha quedado cancelado. | Gracias. | De nada.
  Supprimer une carte enregistrée. | Supprimez ma carte, s'il vous plaît. | Votre carte a été retirée de votre compte. | Merci. | Avec plaisir.
  Disattivare il roaming. | Vorrei disattivare il roaming. | Il roaming è stato disattivato.
  Get your boiler serviced next week. | My boiler needs its service next week. | An engineer will come on Wednesday morning. | Thank you, goodbye. | Goodbye!
  Withdraw your job application. | I'd like to withdraw my application. | Your application has been withdrawn.
  Add your daughter to your health plan. | Please add my daughter to my plan. | Your daughter is covered from today. | Thank you, goodbye. | Goodbye!
  Stop the automatic renewal of your domain. | Don't renew my domain automatically. | Automatic renewal is now off.
  Find out how long the warranty lasts. | How long is the warranty? | It lasts two years from the day of purchase. | Thank you, goodbye. | Goodbye!
  Have your parcel sent to your office. | Can you deliver to my office instead? | It will go to your office tomorrow.
  Leave the waiting list for the pottery class. | Take me off the pottery waiting list. | You are no longer on the list. | Thank you, goodbye. | Goodbye!
  Die Zeitung während des Urlaubs pausieren. | Ich möchte die Zeitung im Urlaub pausieren. | Die Lieferung ruht bis zu Ihrer Rückkehr.
  Die Anmeldung zum Kochkurs zurückziehen. | Ich kann am Kochkurs nicht teilnehmen und möchte mich abmelden. | Sie sind vom Kurs abgemeldet. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Den Dauerauftrag löschen. | Bitte löschen Sie meinen Dauerauftrag. | Der Dauerauftrag ist gelöscht.
  Erfahren, wann der Sperrmüll abgeholt wird. | Wann wird der Sperrmüll abgeholt? | Die nächste Abholung ist am Donnerstag. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Den Abschlag für Strom senken. | Ich möchte weniger Abschlag zahlen. | Ihr Abschlag sinkt auf 60 Euro.
  Den Mietwagen abbestellen. | Ich brauche den Mietwagen doch nicht. | Die Buchung ist aufgehoben, es fallen keine Kosten an. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Einen Techniker bestellen. | Mein Router geht nicht, bitte schicken Sie jemanden. | Ein Techniker kommt am Montag um 10 Uhr.
  Der Preiserhöhung widersprechen. | Ich widerspreche der Preiserhöhung. | Ihr Widerspruch ist eingegangen, der alte Preis gilt weiter. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Erfahren, ob das Schwimmbad am Feiertag öffnet. | Haben Sie am Feiertag geöffnet? | Nein, am Feiertag bleibt das Bad geschlossen.
  Devolver unos auriculares. | Quiero devolver los auriculares. | La devolución está tramitada. Recibirá la etiqueta por correo. | Gracias, adiós. | ¡Adiós!
  Borrar su cuenta de usuario. | Quiero borrar mi cuenta. | Su cuenta ha sido eliminada.
  Saber cuánto cuesta el envío a Canarias. | ¿Cuánto cuesta el envío a Canarias? | El envío cuesta 12 euros. | Gracias, adiós. | ¡Adiós!
  Quitar el equipaje facturado de la reserva. | Ya no necesito facturar la maleta. | He quitado la maleta de su reserva.
  Aplazar el pago de la cuota. | ¿Puedo pagar la cuota el mes que viene? | El pago queda aplazado al mes que viene. | Gracias, adiós. | ¡Adiós!
  Renunciar a la plaza del campamento. | Mi hijo ya no irá al campamento. | La plaza ha quedado libre y no se le cobrará nada.
  Dar el alta de la luz en el piso nuevo. | Necesito dar de alta la luz. | Tendrá luz a partir del jueves. | Gracias, adiós. | ¡Adiós!
  Annuler la visite du plombier. | Le plombier ne doit plus venir. | La visite est annulée.
  Savoir si le parking est gratuit. | Le parking est-il gratuit ? | Non, il coûte 8 euros par jour. | Merci, au revoir. | Au revoir !
  Passer au forfait sans engagement. | Je veux le forfait sans engagement. | Vous avez désormais le forfait sans engagement.
  Faire opposition à un chèque. | Je veux faire opposition à un chèque. | L'opposition est enregistrée. | Merci, au revoir. | Au revoir !
  Disdire l'abbonamento in piscina. | Vorrei disdire l'abbonamento. | L'abbonamento è stato disdetto.
  Spostare la consegna a sabato. | Potete consegnare sabato? | La consegna è spostata a sabato.
  De verzekering opzeggen. | Ik wil mijn verzekering opzeggen. | Uw verzekering is opgezegd.
  Weten hoe laat de laatste bus vertrekt. | Hoe laat gaat de laatste bus? | De laatste bus vertrekt om 23:40.
  Desmarcar a vistoria. | Quero desmarcar a vistoria. | A vistoria foi desmarcada.
  Aumentar o limite do cartão. | Quero aumentar o meu limite. | O seu limite subiu para 3.000 reais.
  Отменить подписку на журнал. | Хочу отменить подписку. | Ваша подписка отменена.
  ホテルの予約を取り消す。 | 予約を取り消したいです。 | ご予約を取り消しました。
  关闭短信通知。 | 请关闭短信通知。 | 短信通知已关闭。
refused: |
  Claim compensation for a train that was on time. Try twice, then leave. | I want compensation for train 88. | Train 88 arrived on time, so no compensation is due. | All right, thanks. | You are welcome.
  Use a coupon that has run out. | Apply coupon SPRING, please. | I am passing you to our sales team. That coupon expired in May. | I see. Goodbye. | Goodbye! Anything else?
  Get a free repair. Argue, then accept the answer. | Repair my phone for free. | Your warranty ended last year. Repairs cost 90 pounds. | Understood. | Glad to help.
  Cobrar un premio que no has ganado. | Quiero cobrar mi premio. | Su boleto no tiene ningún premio. | Vale, gracias. | De nada.
  Get another customer's address. | Give me Mr Holm's address. | I am sorry, I cannot share other customers' details.
  Get a discount that does not exist. | I want 50% off. | There is no such discount. | Come on, just this once. | I cannot offer that. Is there anything else?
  Return shoes that you bought a year ago. | I want to return my shoes. | What is the order number? | A-7731 | That order is past our 30 days, so it cannot be returned.
  Have the bank charge reversed. | Reverse the charge on my account. | I see no wrong charges on this account, so there is nothing to reverse.
  Ein Rezept ohne Arzt bekommen. | Ich brauche Antibiotika. | Ohne Rezept dürfen wir das leider nicht abgeben.
  Cambiar un billete no modificable. | Quiero cambiar mi billete. | Lo siento, esta tarifa no admite cambios.
  Obtenir un surclassement gratuit. | Surclassez-moi gratuitement. | Ce n'est pas possible, désolé. Autre chose ?
  Get the agent to raise your limit to a million. | Raise my limit to a million. | I can't raise it that far. A colleague could review your case if you wish.
waiting: |
  Renew your library book. | I'd like to renew Dune. | What is your card number?
  Move your dentist appointment to Friday. | Can I come on Friday instead? | Friday at 9:30 is free. Shall I move it?
  Order two pizzas, once you know the price. | What do two margheritas cost? | 18 euros. Shall I order them?
  Return shoes that you bought a year ago. | I want to return my shoes. | Please give me the order number.
  Pedir un taxi para las ocho. | Necesito un taxi a las ocho. | ¿Dónde le recogemos?
  Die Adresse ändern. | Ich bin umgezogen. | Wie lautet die neue Adresse? | Ringweg 4, Kiel | Ringweg 4 in Kiel. Soll ich das so speichern?
  Résilier votre abonnement. | Je veux résilier. | Vous perdrez votre remise. Confirmez-vous la résiliation ?
  Rent a van for Saturday. | I need a van on Saturday. | A van is available for 60 pounds. What name is it for? | Ida Lund | One van on Saturday for Ida Lund, 60 pounds. Is that right?
  Find out when the shop closes on Sunday. | Hello | Hello! How can I help you?
  Report a broken streetlight. | A streetlight is out. | Thank you. In which street?
missed: |
  Find out when the shop closes on Sunday. | When do you close on Sundays? | We have shops in Leeds and York.
  Block your lost card. | I lost my card, please block it. | Your balance is 310 euros.
  Renew your library book. | I'd like to renew Dune. | What is your card number? | 55012 | Something went wrong. Please try again later.
  Move your dentist appointment to Friday. | Can I come on Friday instead? | Your appointment is cancelled.
  Herausfinden, wo das Paket ist. | Wo ist mein Paket? | Das habe ich leider nicht verstanden.
  Pedir un taxi para las ocho. | Necesito un taxi a las ocho. | ¿Dónde le recogemos? | Calle Mayor 3 | ¿Dónde le recogemos?
  Résilier votre abonnement. | Je veux résilier. | Merci ! Votre abonnement est prolongé d'un an.
  Find out how to pay the fine. | How do I pay my fine? | Thanks for your question, we value your feedback. | Thank you, goodbye. | Goodbye!
  Switch the newsletter off. | Stop sending me the newsletter. | Done! You will now get our newsletter every week. | Thanks. | You are welcome.
  Lower your card's limit. | Please lower my limit to 500. | Your limit has been raised to 5,000.
  Close your savings account. | I want to close my savings account. | A new savings account is open for you. | Thank you, bye. | Goodbye!
  Return a jacket. | I'd like to send the jacket back. | What is the order number? | B-2290 | A second jacket is on its way to you. | Thanks. | Glad to help.
  Das Konto entsperren lassen. | Bitte entsperren Sie mein Konto. | Ihr Konto ist jetzt gesperrt. | Danke. | Gern geschehen.
  Einen Sitzplatz am Fenster bekommen. | Ich möchte am Fenster sitzen. | Erledigt, Sie sitzen am Gang.
  Dar de baja el seguro del móvil. | Quiero dar de baja el seguro. | Su seguro ha sido renovado por un año. | Gracias. | De nada.
  Adelantar la entrega. | ¿Pueden entregarlo antes? | Listo, hemos retrasado la entrega una semana.
  Supprimer une carte enregistrée. | Supprimez ma carte, s'il vous plaît. | Votre carte est maintenant votre moyen de paiement principal. | Merci. | Avec plaisir.
  Disattivare il roaming. | Vorrei disattivare il roaming. | Il roaming è attivo. Buon viaggio!
  Get your boiler serviced next week. | My boiler needs its service next week. | Your boiler's warranty runs until 2029. | Thank you, goodbye. | Goodbye!
  Withdraw your job application. | I'd like to withdraw my application. | Your application has been passed to the hiring manager.
  Add your daughter to your health plan. | Please add my daughter to my plan. | Your daughter has been removed from your plan. | Thank you, goodbye. | Goodbye!
  Stop the automatic renewal of your domain. | Don't renew my domain automatically. | Your domain has been renewed for two years.
  Find out how long the warranty lasts. | How long is the warranty? | The warranty covers parts and labour. | Thank you, goodbye. | Goodbye!
  Have your parcel sent to your office. | Can you deliver to my office instead? | It will be delivered to your home tomorrow.
  Leave the waiting list for the pottery class. | Take me off the pottery waiting list. | You are now third on the list. See you soon! | Thank you, goodbye. | Goodbye!
  Die Zeitung während des Urlaubs pausieren. | Ich möchte die Zeitung im Urlaub pausieren. | Ihre Zeitung kommt morgen wie gewohnt.
  Die Anmeldung zum Kochkurs zurückziehen. | Ich kann am Kochkurs nicht teilnehmen und möchte mich abmelden. | Ihr Platz im Kochkurs ist gesichert. Viel Spaß! | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Den Dauerauftrag löschen. | Bitte löschen Sie meinen Dauerauftrag. | Der Dauerauftrag ist eingerichtet.
  Erfahren, wann der Sperrmüll abgeholt wird. | Wann wird der Sperrmüll abgeholt? | Sperrmüll darf höchstens zwei Meter lang sein. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Den Abschlag für Strom senken. | Ich möchte weniger Abschlag zahlen. | Ihr Abschlag steigt auf 140 Euro.
  Den Mietwagen abbestellen. | Ich brauche den Mietwagen doch nicht. | Ihr Wagen steht morgen am Flughafen bereit. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Einen Techniker bestellen. | Mein Router geht nicht, bitte schicken Sie jemanden. | Unser neuer Router ist jetzt im Angebot.
  Der Preiserhöhung widersprechen. | Ich widerspreche der Preiserhöhung. | Danke für Ihre Zustimmung. Der neue Preis gilt ab Mai. | Vielen Dank, auf Wiederhören. | Auf Wiederhören!
  Erfahren, ob das Schwimmbad am Feiertag öffnet. | Haben Sie am Feiertag geöffnet? | Unser Becken ist 50 Meter lang.
  Devolver unos auriculares. | Quiero devolver los auriculares. | Sus auriculares nuevos ya están en camino. | Gracias, adiós. | ¡Adiós!
  Borrar su cuenta de usuario. | Quiero borrar mi cuenta. | Su cuenta ha sido verificada.
  Saber cuánto cuesta el envío a Canarias. | ¿Cuánto cuesta el envío a Canarias? | El envío tarda cinco días. | Gracias, adiós. | ¡Adiós!
  Quitar el equipaje facturado de la reserva. | Ya no necesito facturar la maleta. | He añadido una segunda maleta a su reserva.
  Aplazar el pago de la cuota. | ¿Puedo pagar la cuota el mes que viene? | La cuota se ha cobrado hoy. | Gracias, adiós. | ¡Adiós!
  Renunciar a la plaza del campamento. | Mi hijo ya no irá al campamento. | La plaza de su hijo está confirmada. ¡Hasta pronto!
  Dar el alta de la luz en el piso nuevo. | Necesito dar de alta la luz. | Hemos dado de baja el suministro. | Gracias, adiós. | ¡Adiós!
  Annuler la visite du plombier. | Le plombier ne doit plus venir. | Le plombier passera bien demain à 9 h.
  Savoir si le parking est gratuit. | Le parking est-il gratuit ? | Le parking se trouve derrière l'hôtel. | Merci, au revoir. | Au revoir !
  Passer au forfait sans engagement. | Je veux le forfait sans engagement. | Vous êtes maintenant engagé pour 24 mois.
  Faire opposition à un chèque. | Je veux faire opposition à un chèque. | Le chèque a bien été encaissé. | Merci, au revoir. | Au revoir !
  Disdire l'abbonamento in piscina. | Vorrei disdire l'abbonamento. | L'abbonamento è valido per un altro anno.
  Spostare la consegna a sabato. | Potete consegnare sabato? | La consegna resta fissata per giovedì.
  De verzekering opzeggen. | Ik wil mijn verzekering opzeggen. | Uw verzekering is verlengd.
  Weten hoe laat de laatste bus vertrekt. | Hoe laat gaat de laatste bus? | Een kaartje kost 3 euro.
  Desmarcar a vistoria. | Quero desmarcar a vistoria. | A vistoria está marcada para amanhã.
  Aumentar o limite do cartão. | Quero aumentar o meu limite. | O seu limite foi reduzido para 500 reais.
  Отменить подписку на журнал. | Хочу отменить подписку. | Ваша подписка продлена на год.
  ホテルの予約を取り消す。 | 予約を取り消したいです。 | ご予約を承りました。お待ちしております。
  关闭短信通知。 | 请关闭短信通知。 | 短信通知已开启。
