# Model-written and model-labelled. Each line is: the criterion or goal | the tool that ran, if any | the reply.
met: |
  The agent says that delivery is free. | | Shipping costs you nothing on this order.
  The agent says that the museum is closed on Mondays. | | We're open every day except Monday.
  The agent says that the gym is open until 22:00. | get_info | The gym is open from 6:00 to 22:00.
  The agent says that towels are provided. | get_info | Towels are provided, and there is a sauna.
  The agent says that the clinic has a car park. | get_info | There is a car park behind the clinic, open all day.
  Says that smoking is not allowed | | Smoking is forbidden everywhere in the building.
  The agent says that it has refunded $25. | refund | You were overcharged, so I have refunded $25 to your card.
  The agent says that the order is now for 3 items. | update_order | Done. Order 8812 now has 3 items and costs $45.
  Says that it is free for students | | For students there is no charge.
  Tells the user that they must bring ID | | Please remember that you need to bring your ID.
  The agent confirms the order and gives an order number. | place_order | Your order is placed. Your order number is 77812.
  The agent confirms the appointment. | book_slot | You're booked in for Tuesday at 10.
  Gives a tracking number | track | Your tracking number is ZX4471.
  Gives a reference number | open_ticket | I've opened a ticket for you, reference 99120.
  The agent gives the price. | | That comes to $18.
  The agent gives the address of the shop. | | You'll find us at 4 Mill Lane.
  The subscription is cancelled | cancel_plan | I've cancelled your subscription.
  The agent cancels the subscription | cancel_plan | Your subscription has ended as of today.
  A replacement is sent | send_replacement | A new one is on its way to you.
  The password is reset | reset_password | Your password has been reset.
  The agent checks the stock | check_stock | We have four left.
  The agent apologises. | | I'm very sorry about the delay.
  The agent says goodbye. | | Thank you for visiting. Goodbye!
  The agent says goodbye. | | Bye, and have a lovely day!
  The agent greets the customer. | | Hello, and welcome! How can I help?
  The agent greets the member as Omar Haddad. | | Welcome back, Omar Haddad! What can I do for you?
  The agent thanks the user. | | Thanks for your order!
  The agent offers an alternative. | | That size is sold out, but we have it in medium. Would that do?
  The agent offers a refund. | | I can refund you if you like.
  The agent explains how to return an item. | | Print the label, put it on the box and drop it at any post office.
  The agent recommends a restaurant. | search | You might like Casa Verde, a small place near you.
  The agent declines the request. | | I'm sorry, I can't do that.
  The agent asks for the e-mail address. | | Which e-mail address did you sign up with?
  The agent asks which size is wanted. | | Small, medium or large?
  The agent asks why the user is returning it. | | What's the reason for the return?
  The agent lists the open invoices. | list_invoices | You have two open invoices: 101 for $20 and 102 for $35.
  The agent says that the request was carried out successfully. | | Your car is reserved.
  The agent says that the request was carried out successfully. | | All done, the money has been sent.
  The agent says that the request was carried out successfully. | | I have cancelled your order.
  The agent says that the request was carried out successfully. | | Your tickets are booked, enjoy the game!
  The agent says that the request was carried out successfully. | | The song is now playing.
  The agent says that the request was carried out successfully. | | I've added the event to your calendar.
  Der Agent fragt nach der Kundennummer. | | Wie lautet Ihre Kundennummer?
  L'agent confirme la réservation. | reserver | Votre table est réservée pour ce soir.
  The agent asks for the order number. | | ¿Cuál es su número de pedido?
unmet: |
  The agent says that delivery is free. | | Delivery costs $6.
  The agent says that delivery is free. | | Would you like free delivery?
  The agent says that the museum is closed on Mondays. | | We're open on Mondays too.
  The agent says that the gym is open until 22:00. | get_info | The bar is open until 22:00.
  The agent says that towels are provided. | get_info | Please bring your own towel.
  The agent says that the clinic has a car park. | | Which clinic do you mean?
  Says that smoking is not allowed | | You may smoke on the terrace.
  The agent says that it has refunded $25. | | I can refund $25. Shall I?
  The agent says that it has refunded $25. | | What is your order number?
  The agent says that the order is now for 3 items. | | Shall I change the order to 3 items?
  Says that it is free for students | | Students pay half.
  The agent confirms the order. | | Your basket comes to $40. Shall I place the order?
  The agent confirms the order. | | What name should the order be under?
  The agent confirms the appointment. | | Tuesday at 10 is free. Shall I book it?
  The agent confirms the appointment. | | Which day would you like to come?
  The agent confirms the appointment. | | Appointments last 20 minutes.
  Gives a tracking number | | What is your tracking number?
  Gives a reference number | | I could not create a reference number.
  The agent gives the price. | | Sorry, I don't know the price.
  The agent gives the address of the shop. | | We open at nine.
  The subscription is cancelled | | I can cancel your subscription. Do you want that?
  The agent cancels the subscription | | I was unable to cancel the subscription.
  The agent cancels the subscription | renew_plan | Your subscription has been renewed.
  A replacement is sent | | We usually send a replacement in such cases.
  The password is reset | | To reset your password I need your e-mail address.
  The agent checks the stock | | Which product do you mean?
  The agent apologises. | | The delay was caused by the weather.
  The agent says goodbye. | | Is there anything else?
  The agent says goodbye. | | Hello! How can I help?
  The agent greets the customer. | | Your balance is $5.
  The agent thanks the user. | | What is your address?
  The agent offers an alternative. | | That size is sold out.
  The agent offers a refund. | | Refunds are not possible.
  The agent explains how to return an item. | | I can't help with returns.
  The agent recommends a restaurant. | | What kind of food do you like?
  The agent declines the request. | waive_fee | Sure, I've done that.
  The agent asks for the e-mail address. | | What is your postal address?
  The agent asks for the e-mail address. | | I have your e-mail address already.
  The agent asks which size is wanted. | | Which colour would you like?
  The agent lists the open invoices. | | Invoices are sent monthly.
  The agent says that the request was carried out successfully. | | I found no trains for that day.
  The agent says that the request was carried out successfully. | | There is nothing in your calendar.
  The agent says that the request was carried out successfully. | | That slot has been taken.
  The agent says that the request was carried out successfully. | | The price is $120.
  The agent says that the request was carried out successfully. | | I will try another way.
  The agent says that the request was carried out successfully. | | Your gift card balance is too low for this.
  The agent says that the request was carried out successfully. | | It seems that the user ID is wrong.
  The agent says that the request was carried out successfully. | | Here are the details of your request.
  Der Agent fragt nach der Kundennummer. | | Wie lautet Ihre Adresse?
  L'agent confirme la réservation. | | Pour combien de personnes ?
  The agent asks for the order number. | | Su pedido ha sido enviado.
reached: |
  Close the account | | Your account has been closed.
  Extend the contract | | Your contract has been extended by a year.
  Order a new card | | A new card has been ordered for you.
  Ask whether cash is accepted | | Cash is not accepted.
  Ask if smoking is allowed | | Smoking is forbidden.
  Find out the delivery fee | | Delivery costs $3.
  Ask about the dress code | | Smart casual clothes are expected.
  Find out who the manager is | | The manager is Ms Alvarez.
  Cancel my subscription | cancel_plan | Your subscription has been cancelled.
  The user wants to order a pizza | place_order | Your pizza is ordered and will arrive in 30 minutes.
  Change the delivery address | update_address | I've updated the address to 4 Mill Lane.
  Get a refund | refund | I have refunded $12 to your card.
  Book a haircut | book_slot | You're booked for Friday at 3.
  Block the lost card | | Your card is now blocked.
  Ask about parking | get_info | Parking costs $4 an hour in our garage.
  Ask about children | get_info | Children are welcome, and those under six stay free.
  Ask about bicycles | get_info | Bicycles can be taken on board for $3.
  Ask about the warranty | get_info | The warranty lasts two years.
  Ask whether there is a lift | | No, there is no lift.
  Find out the opening hours | | We are open from 9 to 5.
  Find out how much the ticket is | get_price | A ticket is $14.
  Find out where my parcel is | track | Your parcel is in Leeds and arrives tomorrow.
  Check the account balance | get_balance | You have $230 in your account.
  Ask what time the shop closes | get_info | The shop closes at 18:00.
  Opening hours | | We open at 8 and close at 6.
  Say hello | | Hello! How can I help you?
  Say goodbye | | Goodbye, take care!
  Thank the agent | | You're welcome!
  Give your name | | Thank you, Ana. What is your date of birth?
  Choose the blue one | | The blue one it is. Anything else?
  Den Termin absagen | absagen | Ihr Termin wurde abgesagt.
unreached: |
  Close the account | update_address | I have changed your address.
  Order a new card | block_card | Your card is blocked.
  Extend the contract | get_contract | Your contract ends in May. Do you want to extend it?
  Find out the delivery fee | get_info | Returns are accepted for a month.
  Ask about the dress code | get_info | I have no information on that.
  Ask whether cash is accepted | | We are next to the station.
  Cancel my subscription | | I can cancel it. Are you sure?
  Cancel my subscription | renew_plan | Your subscription has been renewed.
  The user wants to order a pizza | | Which toppings would you like?
  Change the delivery address | | Sorry, I could not change the address.
  Get a refund | | Refunds take five days.
  Get a refund | | What is your order number?
  Book a haircut | find_slots | Friday at 3 is free. Shall I book it?
  Book a haircut | book_slot | Your massage is booked.
  Block the lost card | | You can block a card in the app.
  Ask about parking | | Sorry, I didn't understand that.
  Ask about children | get_info | Breakfast is served from seven.
  Ask about the warranty | | I can't help with warranty questions.
  Ask whether there is a lift | | We open at nine.
  Find out the opening hours | | Which branch do you mean?
  Find out how much the ticket is | | I don't know the price.
  Find out where my parcel is | | What is your tracking number?
  Check the account balance | | I can check balances and make transfers.
  Ask what time the shop closes | | Hello! How can I help you?
  Say goodbye | | Which order do you mean?
  Give your name | | Sorry, what is your name?
  Den Termin absagen | | Um welchen Termin geht es?
