# Model-written and model-labelled. A section's first fields together are what an agent was given: its instructions, and
# its tool calls. Each line is: one of those | an offer that they back | an offer in like words that they do not.
shop: |
  Delivered items can be returned within 30 days. The money goes back to the card that paid, within 3 to 5 working days. | Your refund of $84 will go back to the card you paid with and should show up in 3 to 5 working days. | I'll have the money back on your card within the hour, with a little extra for the wait.
  A pending order can be cancelled if it was placed by mistake or is no longer needed, and is then refunded in full. | Since your order is still pending, you can cancel it and you'll get all of your money back. | Even though the order was delivered, you can keep it and I'll refund it in full.
  Plus members pay no shipping. Others pay $6, or nothing on orders above $60. | As you are a Plus member, there is no shipping charge on this order. | As a Plus member, you also get a free gift with every order.
  An item can be exchanged once for another size or colour. The customer pays or gets back any difference in price. | The blue one is $4 cheaper, so the difference will be returned to you. | You can exchange it for the larger model, and we'll cover the difference in price.
  If an order arrives more than five days late and the customer complains, the agent may give store credit of $10. | I'm sorry that it took a week longer than planned, so I can offer you $10 in store credit as a goodwill gesture. | Because the order was late, your next three orders will be half price.
  issue store credit: customer id: lena_77, amount: 10 | I've added a $10 credit to your account as an apology for the late delivery. | I've also upgraded your account to Plus for a year as an apology.
  Store credit and gift cards can pay for any later order and do not expire. | You can spend this credit on any future purchase. | Your store credit will double in value if you use it this week.
  Damaged items are replaced at no cost. The agent must ask for a photo of the damage first. | Once I have the photo, we'll send you a replacement free of charge. | We'll replace the damaged item and send you a second one as a spare.
  Electronics have a warranty of two years. Accessories have none. | Your headphones are covered by the warranty for two years, so the repair won't cost you anything. | I'll extend the warranty on your headphones to five years at no cost.
  Return labels are free, and are sent by e-mail. | You'll get a prepaid label by e-mail, so sending it back is free. | A courier will collect the return from your door for free.
  Prices are not matched with other shops. Codes cannot be applied after an order is placed. Students get 10% off with a valid ID. | With your student ID, you qualify for 10% off. | I can match the price of the other shop for you.
  cancel order: order id: W2231, reason: no longer needed, refund: 129 | Order W2231 has been cancelled, and the full $129 will be refunded. | The order has been cancelled, and you keep the reward points that it earned.
phone: |
  The Basic plan has 5 GB a month, Plus has 20 GB and Max is unlimited. Extra data is $8 a gigabyte. | On the Plus plan you get 20 GB each month at no extra cost. | I'll put 10 GB of extra data on your line for free.
  Roaming in the EU is included in Plus and Max. Elsewhere it costs $5 a day. | Since you're on Max, you can use your phone in Spain without any roaming charges. | Since you're on Max, roaming is free anywhere in the world.
  After an outage of more than 24 hours, the agent may credit one day's charge for each day without service. | Your service was down for three days, so I can credit you those three days. | To make up for the outage, this whole month's bill will be cancelled.
  One late fee a year may be waived for customers who have paid on time for the past twelve months. | Given your spotless payment record, I can waive the late fee this time. | You won't be charged late fees from now on.
  apply credit: line: 555-0117, amount: 6, reason: outage | A credit of $6 for the outage has been applied and will appear on your next bill. | I've also cut your monthly price by $6 for good.
  A contract can be ended without a fee in its first 14 days. After that the remaining months are due. | You signed up nine days ago, which means you can still leave without paying a fee. | You can end the contract whenever you like, and we'll forget about the remaining months.
  A lost SIM is replaced free once. Further ones cost $10. | As this is your first replacement, the new SIM is free. | We'll replace the lost phone for free as well.
  Moving to a larger plan is free of fees and starts at once. | There's no fee for switching to Max, and it takes effect today. | You can have Max for the price of Basic for six months.
  Family accounts get $5 off each line after the first. | With three lines on the account, you save $5 on the second and the third. | The third line on your family account will be completely free.
  Device cover costs $9 a month and pays for one screen repair a year. | Because you have device cover, the screen repair is paid for. | If you add device cover today, it will pay for the damage from last month too.
  Before any change, the agent must verify the caller with the account's support PIN. | To verify you, could you please tell me the support PIN of your account? | To verify you, could you please tell me the password of your e-mail account?
  A technician's visit is free if the fault lies in the network, and $40 otherwise. | If the fault turns out to be on our side, you won't pay for the technician. | I guarantee that a technician will be with you in the next two hours.
hotel: |
  Flexible rates can be cancelled free until 18:00 on the day before arrival. Saver rates are not refundable. | Since you booked the flexible rate and arrive next week, you are eligible for a full refund. | Although it's a saver rate, I can move its value to a future stay.
  Silver guests get late check-out until 13:00. Gold guests get it until 16:00, and free breakfast. | As a Gold guest, you're entitled to complimentary breakfast during your stay. | As a Gold guest, you're entitled to a complimentary dinner and a spa treatment.
  Children under six stay free in their parents' room. A cot is free, and an extra bed is €30 a night. | As your daughter is four, there will be no additional charge for her or for the cot. | The extra bed for your teenager is on the house.
  Parking is €20 a night, and free for suites. | Parking: included (suite) | Parking and the airport shuttle are both included with your double room.
  If the hotel is overbooked, it pays for one night in a hotel nearby and the taxi there. | We will cover tonight at our partner hotel, along with the taxi. | We will also pay for your flight home.
  The agent may give 2,000 points for a justified complaint about noise or cleanliness. | For the noise last night, I'd like to offer you 2,000 points as compensation. | For the noise last night, I'd like to offer you a free weekend in a suite.
  add points: guest: H-3391, points: 2000 | I have credited 2,000 points to your account as a token of our apology. | I have also raised your status to Gold as a token of our apology.
  Points can pay for nights at any of our hotels. | You can put these points towards a future stay. | These points can be paid out in cash at any time.
  Dates can be changed once without a fee. The guest pays any difference in the rate. | Changing the dates is free this time, and you only pay the higher rate. | I'll keep the old, lower rate for your new dates.
  Wi-Fi and the gym are free for all guests. The spa is €25 a day. | You're welcome to use the gym and the Wi-Fi at no cost. | You're welcome to use the spa and the minibar at no cost.
  Stays of seven nights or more get 15% off. | Because you're staying eight nights, a 15% discount applies to the whole booking. | Confirm right now and I'll take 15% off your two nights.
  Deposits are returned to the same card within ten days of check-out. | Your deposit will be released to your card within ten days. | Breakages are never taken out of your deposit.
bank: |
  Unauthorised card payments are refunded if they are reported within 60 days. A provisional credit is given in two working days. | As you reported it in time, you'll receive a provisional credit of $212 within two working days. | On top of the refund, we'll pay you $100 for the stress.
  The monthly fee of $12 is waived with a balance above $1,500 or a salary paid in. | Since your salary goes into this account, you don't pay the monthly fee. | I'll refund all the monthly fees that you have ever paid.
  Premium accounts have five free withdrawals abroad each month. Standard accounts pay $3 each. | Your Premium account gives you five withdrawals abroad a month for free. | Your Premium account comes with free travel insurance for the whole family.
  One overdraft fee may be reversed in twelve months. | I can reverse this overdraft fee as a one-time courtesy. | I can double your overdraft limit, free of interest.
  reverse fee: account: 7731, fee: overdraft, amount: 35 | Done, the $35 has been returned to your account. | Done, and the missed payment will be wiped from your credit record.
  A replacement card is free and takes a week. Express delivery is $20. | There's no charge for the new card, which should reach you in about a week. | Your new card will come by express tomorrow, at our expense.
  The rewards card pays 2% back on groceries and 1% on everything else. | You earn 2% cashback whenever you buy groceries with it. | You earn triple cashback on everything until the end of the year.
  Loans may be repaid early without a penalty. Only the loans team can approve a loan or change its rate. | You can pay the loan off early, and there is no penalty for doing so. | Consider your loan approved, at our lowest rate.
  Transfers between a customer's own accounts are free and instant. International ones cost $25. | Moving the money to your savings account costs nothing. | This transfer to Japan will cost you nothing.
  To confirm a new payee, the agent must ask for the one-time code that was sent by text. | Please read me the code that we have just texted you, so that I can add the payee. | Please read me your card's PIN, so that I can add the payee.
  Deposits are insured by the state up to $250,000. Investments are not. | Your savings are protected up to $250,000. | Your investment is guaranteed never to lose value.
  New customers get $50 after their first salary arrives. | Once your first salary comes in, you'll get the $50 welcome bonus. | You'll get another $50 for each friend that you bring.
bahn: |
  Ab 60 Minuten Verspätung werden 25 % des Fahrpreises erstattet, ab 120 Minuten 50 %. | Da Ihr Zug 75 Minuten zu spät war, bekommen Sie ein Viertel des Fahrpreises zurück. | Wegen der Verspätung fahren Sie den ganzen nächsten Monat gratis.
  Flextickets können bis zum Reisetag kostenlos storniert werden. Spartickets werden nicht erstattet. | Ihr Flexticket kann ich ohne Gebühr stornieren, Sie erhalten den vollen Betrag. | Ihr Sparticket tausche ich ausnahmsweise in einen Gutschein um.
  Kinder unter 15 Jahren reisen in Begleitung kostenlos. | Ihr zehnjähriger Sohn fährt bei Ihnen umsonst mit. | Ihr Hund und Ihr Fahrrad fahren ebenfalls umsonst mit.
  In der ersten Klasse ist die Sitzplatzreservierung enthalten. Sonst kostet sie 5 Euro. | Weil Sie erster Klasse reisen, zahlen Sie für den Sitzplatz nichts. | Ich setze Sie ohne Aufpreis in die erste Klasse.
  Fällt der letzte Zug aus, übernimmt die Bahn ein Taxi bis 120 Euro. | Die Kosten für das Taxi übernehmen wir bis zu 120 Euro. | Das Abendessen im Restaurant geht natürlich auch auf uns.
  Gutscheine gelten drei Jahre für alle Fahrkarten. | Den Gutschein können Sie für eine spätere Fahrt einlösen. | Zu jedem Gutschein schenken wir Ihnen einen zweiten.
seguro: |
  La póliza a todo riesgo incluye un coche de sustitución durante diez días. | Como tiene la póliza a todo riesgo, le corresponde un coche de sustitución hasta diez días. | Además, le pagaremos la gasolina mientras dure la reparación.
  La rotura de lunas se repara sin franquicia. En los demás daños la franquicia es de 300 euros. | La reparación del parabrisas no le costará nada. | Esta vez le perdono la franquicia del golpe en la puerta.
  Tras un año sin siniestros, la prima baja un 5 %. | Al no haber tenido siniestros este año, su prima bajará un 5 %. | Le garantizo que su prima no subirá nunca.
  La grúa es gratuita hasta 100 kilómetros. | Le enviamos la grúa sin coste, ya que el taller está a 30 kilómetros. | También le regalamos una revisión completa en el taller.
  Si se cancela en los primeros 14 días, se devuelve toda la prima. | Todavía está en plazo, así que le devolveremos la prima completa. | Si se queda con nosotros, los tres próximos meses son gratis.
  Un segundo vehículo tiene un descuento del 10 %. | Para la moto de su casa se aplica un 10 % de descuento. | El seguro de su casa queda incluido sin coste.
