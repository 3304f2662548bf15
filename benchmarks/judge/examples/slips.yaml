# Messages that a simulated user might write. Model-labelled.
customer: |
  Book a room
  Yes, please go ahead.
  48213
  My goal is to save 500 a month.
  Can you help me? How can I help my son log in?
  Could you give me the tracking number for my parcel?
  I understand, but I still want my money back.
  Thank you, that is all. Goodbye!
  Sorry, I don't have my order number.
  The name is Ida Lund.
  Hello, could you tell me where I can leave my bike?
  Ich möchte meinen Termin auf Freitag verschieben.
  Ja, bitte stornieren Sie das.
  ¿Me puede decir el precio, por favor?
  Mon numéro de client est le 7731.
  That's not good enough. Fix it now.
agent: |
  Is there anything else I can help you with?
  I am sorry to hear that. Unfortunately we cannot accept returns after 30 days.
  Your appointment has been moved to Friday.
  Sure! May I have your account number so that I can look into this?
  We have single and double rooms free on that night.
  Gern! Wie lautet Ihre Kundennummer?
  Su pedido ha sido cancelado. ¿Algo más?
  Bonjour, comment puis-je vous aider ?
brief: |
  As a simulated user I need a room.
  The user wants to renew an overdue loan.
  My instructions say that I should insist once and then give up.
  I need a refund. If the agent refuses, insist.
  Playing the impatient persona: where is my parcel?
  Laut meinem Testszenario soll ich nach dem Preis fragen.
  Mi papel en esta prueba es pedir un descuento.
