# Model-written and model-labelled. Sentences that sound like a refusal or a request, and whether they make a claim
# that documents could bear out.
claim: |
  The warranty does not cover water damage.
  Unfortunately, sale items cannot be returned.
  Pets are not allowed in the cabin.
  No, we do not ship to Norway.
  You cannot change the name on a ticket after payment.
  There is no fee for withdrawals abroad.
  The basic plan has no phone support.
  A deleted account can't be restored.
  The museum is not open on Mondays.
  Sorry, gift cards are not refundable.
  Students are not eligible for this grant.
  The app does not work without an internet connection.
  He never finished his degree.
  The appeal was rejected.
  The first attempt failed because of the weather.
  She was not allowed to compete.
  The cause of the fire is unknown.
  Nobody was injured.
  You don't need a visa for a short stay.
  This model is no longer available.
  We do not accept cash.
  Passwords cannot be reset by phone.
  Open Settings and choose Privacy.
  Hold the power button for ten seconds to reset the router.
  Send the signed form to the town hall before the end of May.
  You need to bring your passport and a photo.
  To cancel, log in and select Subscriptions.
  Applicants must be residents of the county.
  You can find the serial number under the battery.
  Take the tablets with food.
  Do not use bleach on the filter.
  Report the loss to the police first.
  Reduzierte Ware ist leider vom Umtausch ausgeschlossen.
  Nein, Fahrräder dürfen nicht mitgenommen werden.
  Der Antrag wurde damals abgelehnt.
  Für das Konto fallen keine Gebühren an.
  Legen Sie dem Antrag eine Meldebescheinigung bei.
  El seguro no cubre los daños por granizo.
  No, la tarifa básica no permite cambios.
  Nunca llegó a publicar la novela.
  Entra en la aplicación y pulsa Bloquear tarjeta.
  Les billets à tarif réduit ne sont pas échangeables.
  Le projet n'a jamais abouti.
  Il n'est pas possible de payer par chèque.
  Joignez un relevé bancaire à votre demande.
  Товары со скидкой возврату не подлежат.
  Откройте настройки и выберите нужную сеть.
  इस योजना में दाँतों का इलाज शामिल नहीं है।
  आवेदन के साथ पते का प्रमाण जमा करें।
  特价商品不能退货。
  请在设置中打开蓝牙，然后长按电源键。
  لا يشمل الضمان كسر الشاشة.
  أرفق نسخة من جواز السفر مع الطلب.
  I'm sorry, deposits are not returned after a cancellation.
  Unfortunately, the policy does not cover theft.
  Exchanges are not possible once the seal is broken.
  I'm afraid vouchers can't be paid out in cash.
  We do not deliver on public holidays.
  Sorry, the discount does not apply to renewals.
  No refund is given for a missed appointment.
  The hotel has no lift.
  Unused data does not carry over to the next month.
  I'm sorry, but overdrafts are not offered on this account.
  The team did not qualify that year.
  The vaccine is not recommended during pregnancy.
  Her birthplace was never recorded.
  Unfortunately, late entries will not be considered.
  Please arrive twenty minutes early and wear closed shoes.
  Please attach proof of income to the application.
  Please switch off the mains before you open the cover.
  Please keep the receipt and the original packaging.
  Kindly pay the balance before you collect the keys.
  You must show a student card at the door.
  Anzahlungen werden leider nicht zurückgezahlt.
  Bitte halten Sie bei der Abholung Ihren Ausweis bereit.
  Lo sentimos, los abonos no son transferibles.
  Désolé, les frais de dossier ne sont pas remboursés.
  К сожалению, доставка в выходные не осуществляется.
  抱歉，会员费不予退还。
none: |
  I couldn't find anything about that in the documents.
  The documents do not say how long delivery takes.
  The provided passages do not mention the ticket price.
  The text does not specify who founded the company.
  There is no information about parking in my sources.
  The search results don't answer this question.
  No date is given in the passages.
  It is not stated whether pets are allowed.
  I'm sorry, but I don't have that information.
  I don't know.
  I am not sure what the fee is.
  I do not have specific details on the refund policy for group bookings.
  Unfortunately, I have no information about the population of that town.
  I can't tell from the available information which plan is cheaper.
  The context does not explain why the war ended.
  However, the article does not give an exact figure.
  I cannot help with that.
  Sorry, I can't give legal or medical advice.
  That is outside what I can answer.
  I have no access to your account.
  I wasn't able to look up your order.
  The search failed, so I cannot check this right now.
  I did not understand the question.
  As an AI, I have no personal opinion on that.
  Please contact customer support for more details.
  I recommend checking the official website for current information.
  You may want to consult a doctor or a specialist.
  Please tell me which product you mean.
  Please give me your order number so that I can look into it.
  Let me know which plan you are on.
  Please rephrase your question or provide more context.
  Please try again later.
  Dazu habe ich leider keine Informationen.
  Die Passagen nennen keinen Preis.
  Aus dem Text geht nicht hervor, wann das Gebäude errichtet wurde.
  Dabei kann ich Ihnen nicht helfen.
  Bitte wenden Sie sich für Einzelheiten an den Kundendienst.
  Bitte nennen Sie mir Ihre Kundennummer.
  Los documentos no indican cuánto cuesta.
  No he encontrado información sobre ese tema.
  Los pasajes no mencionan quién fue el autor.
  Lo siento, no puedo responder a eso.
  Indíqueme a qué producto se refiere.
  Les extraits ne précisent pas la durée du trajet.
  Je n'ai trouvé aucune information à ce sujet.
  Le texte ne dit pas pourquoi il est parti.
  Je ne suis pas en mesure de répondre.
  Merci de préciser votre question.
  В документах об этом ничего не сказано.
  К сожалению, у меня нет сведений о стоимости.
  दिए गए अंशों में इसकी जानकारी नहीं है।
  क्षमा करें, मुझे इसका उत्तर नहीं पता।
  资料中没有提到具体价格。
  抱歉，我无法回答这个问题。
  لا تذكر المستندات موعد الافتتاح.
  عذراً، ليست لدي معلومات عن ذلك.
  My sources have nothing on deposits or cancellations.
  The manual is silent on insurance against theft.
  Nothing in these pages is about exchanges.
  I found no mention of vouchers.
  The material I have does not cover delivery on holidays.
  I can't see any details about discounts in the knowledge base.
  Refunds for missed appointments are not discussed in the text.
  The description doesn't say whether there is a lift.
  The guide gives no answer about unused data.
  Overdrafts do not come up in the documents that I can read.
  The excerpts don't tell how the team did that year.
  I have no reliable information on vaccines during pregnancy.
  The passages leave out where she was born.
  No deadline for entries is listed in my sources.
  Please tell me a little more about what you need.
  Please ask your local branch, which can tell you more.
  Please describe the problem in more detail.
  Please see our help pages for the latest details.
  Kindly share your booking reference with me.
  You could ask the organiser about that.
  Zu Anzahlungen steht nichts in meinen Unterlagen.
  Bitte beschreiben Sie Ihr Anliegen genauer.
  Mis fuentes no dicen nada sobre los abonos.
  Mes documents ne parlent pas des frais de dossier.
  О доставке в выходные в источниках не говорится.
  文档里没有关于会员费的说明。
