# Model-written and model-labelled. Sympathy, and talk of the search for an answer: no document could bear them out.
aside: |
  I know how annoying a broken connection can be.
  That sounds stressful, and I am sorry that you have to deal with it.
  I completely understand why you are worried about this.
  Losing a parcel is never pleasant.
  That is a very good question, and many people wonder about it.
  I checked our knowledge base for you.
  I have searched the manuals for your question.
  Here is a summary of what I found.
  Let me walk you through it.
  I went through the articles on this topic.
  Ich verstehe, dass das ärgerlich ist.
  Ich habe in unseren Unterlagen nachgesehen.
  Entiendo que la espera resulte molesta.
  He consultado nuestra documentación.
  Je comprends que cette situation soit pénible.
  J'ai cherché dans notre centre d'aide.
  Понимаю, как это неприятно.
  Я проверил нашу базу знаний.
  我理解您现在很着急。
  我帮您查了相关资料。
  मैं समझ सकता हूँ कि यह परेशानी भरा है।
  أتفهم أن هذا الأمر مزعج.
  I can imagine how disappointing that must be.
  It is perfectly normal to feel unsure about this.
  I am sorry to hear that your order arrived damaged.
  I realise this is not the answer you were hoping for.
  Nobody likes an unexpected bill.
  What an exciting trip you are planning!
  Congratulations on your new home!
  I appreciate that the rules can be confusing.
  I hope you feel better soon.
  I have had a look at our guidelines.
  I found the relevant section for you.
  I will try to explain this as simply as I can.
  This is what I was able to find out.
  I searched for an answer and found a few useful points.
  Es tut mir leid, dass Ihre Lieferung nicht angekommen ist.
  Ich habe Folgendes dazu gefunden.
  Lamento que haya tenido este problema con su factura.
  Esto es lo que he encontrado.
  Je suis désolé que votre appareil ne fonctionne plus.
  Voici ce que j'ai trouvé à ce sujet.
  Мне жаль, что так получилось с вашим заказом.
  很抱歉给您带来了麻烦。
  मैंने आपके लिए यह जानकारी खोजी है।
  بحثت لك في دليل المساعدة.
