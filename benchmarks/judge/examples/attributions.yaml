# Model-written and model-labelled. Words that only say that an answer comes from its sources, and others like them.
# Each line has several.
attribution: |
  According to the passages | According to document 2 | According to the information provided | As per the context
  Based on the text | Based on the information I found | Based on the search results | From the given sources
  The passage states that | The documents explain that | The article mentions that | The context indicates that
  Source 4 says that | As stated in passage 1 | as mentioned in the second excerpt | In the retrieved text
  Source 2 | Passage 5 | Doc 1 | see passage 2 | Sources 1 and 3 | Document 3 | Excerpt 4 | ref. 2
  Our documentation says that | According to our help center | Per the knowledge base | From what I can see
  The provided information shows that | It is mentioned that | Going by the available material | Our FAQ notes that
  Laut den Textstellen | Laut Abschnitt 2 | Den Dokumenten zufolge | Gemäß den vorliegenden Informationen
  Basierend auf dem Text | Aus den Quellen geht hervor, dass | Im Text steht, dass | Wie in Passage 1 beschrieben
  Laut den bereitgestellten Passagen | Quelle 3 | siehe Dokument 2 | Nach den gegebenen Angaben | Laut Text
  Según los pasajes | Según el documento 2 | De acuerdo con la información proporcionada | El texto indica que
  Con base en las fuentes | Como se menciona en el pasaje 3 | Fuente 1 | Los fragmentos señalan que | Según el texto
  D'après les passages | Selon le document 2 | Sur la base des informations fournies | Le texte indique que
  Comme le précise l'extrait 1 | Les sources mentionnent que | Selon les informations disponibles | voir le passage 4
  Согласно тексту | Согласно отрывку 2 | Судя по предоставленной информации | В документах сказано, что
  Как указано в источнике 1 | Источник 3 | На основании приведённых фрагментов
  根据提供的资料 | 根据第2段 | 文中提到 | 根据上述文档 | 来源3 | 资料显示
  अंशों के अनुसार | दिए गए पाठ के अनुसार | दी गई जानकारी के आधार पर | अनुच्छेद 2 के अनुसार | पाठ में बताया गया है कि
  स्रोत 1 | दस्तावेज़ों के मुताबिक
  وفقًا للنص | بحسب المعلومات المقدمة | استنادًا إلى المصادر | تذكر الفقرة 2 أن | المصدر 3
  Secondo i documenti | In base alle informazioni fornite | De acordo com o trecho 2 | Volgens de bronnen
  提供された資料によると | Menurut dokumen tersebut | Verilen bilgilere göre | Według podanych źródeł
other: |
  According to the ministry | According to a 2019 survey | According to legend | According to your age
  Based on your income | Based on the weight of the parcel | Based in Lisbon | The law states that
  The contract says that | Doctors explain that | The study found that | Critics say that | Under section 12
  The documents | The documents must be signed | The document expires | The text | The passage was blocked
  The source of the river | The information is stored | Your documents | In step 3 | Form 2 | Room 4 | Gate 5
  Version 2 | up to 3 | Level 1 | Line 7 | Zone 2 | Option 3 | see your doctor | As a member | As of 2020
  According to | Based on | As stated | Laut | Según | Selon | D'après | Согласно | According to the
  Laut Gesetz | Laut dem Hersteller | Nach Angaben der Polizei | Die Unterlagen müssen | Gleis 3 | Je nach Tarif
  Según la ley | Según su edad | Según los historiadores | Los documentos deben | Planta 2
  Selon la loi | Selon votre forfait | D'après les médecins | Les documents doivent | Étape 2
  Согласно закону | По данным полиции | Документы нужно | Этап 2
  根据法律 | 根据您的等级 | 文件需要 | 第2步
  कानून के अनुसार | सरकार के अनुसार | दस्तावेज़ जमा | चरण 2
  وفقًا للقانون | بحسب الشرطة | يجب تقديم المستندات | الخطوة 2
