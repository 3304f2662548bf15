# Model-written and model-labelled.
- question: Why was Smeaton's lighthouse on the Eddystone Rocks replaced?
  passages:
    - >-
      The first light on the Eddystone Rocks, a reef south of Plymouth, was the work of Henry Winstanley, a merchant and showman who had himself lost ships there. It was lit in 1698 and enlarged the following year, but the great storm of November 1703 swept it away together with its builder, who had gone out to see to some repairs. Its successor, put up by John Rudyerd, lasted until it caught fire in 1755.
    - >-
      John Smeaton's tower, finished in 1759, was made of dovetailed stone blocks and served for more than a century. By the 1870s, however, it was clear that the sea was undercutting the rock beneath it (the masonry itself was still sound), and a new tower was begun on a neighbouring part of the reef to a design by James Douglass. The upper part of the old one was afterwards taken down and put up again on Plymouth Hoe, while the stump was left where it stood.
    - >-
      Life on a rock station was governed by the weather. Keepers normally served in threes, so that one could always be on watch, and although reliefs were planned at fixed intervals, a heavy swell might keep the boat from landing for weeks on end. This way of life came to a close at Eddystone in 1982, when the light was automated, a helicopter deck having been built above the lantern shortly before.
  supported:
    - >-
      Smeaton's lighthouse was replaced because the sea was undercutting the rock it stood on. The tower's masonry was still in good condition.
    - >-
      The problem was the reef rather than the building: by the 1870s the sea was eating away the rock underneath. James Douglass designed a new tower nearby, and the top section of Smeaton's was re-erected on Plymouth Hoe.
  unsupported:
    - >-
      It was replaced after it became clear in the 1870s that the rock below was being worn away by the sea. Its upper part was then moved to Plymouth Hoe, paid for by donations from local residents.
    - >-
      According to the text, erosion of the underlying rock made a replacement necessary after more than a century of service. The new tower was designed by John Rudyerd and begun on a neighbouring part of the reef.
- question: I've lost my debit card. What should I do, and will my direct debits still go out?
  passages:
    - >-
      If you can't find your card, freeze it straight away under Cards in the Harwell Bank app; you can undo this yourself should it turn up. If you're sure it's gone, choose Report lost instead, which cancels it for good and orders a replacement. That usually arrives within five working days and works with your existing PIN, although it will have a new long number.
    - >-
      Contactless payments are switched on once you have used your card with its PIN for the first time. From time to time a terminal will ask you to insert the card even for a small purchase, which is a routine check and doesn't mean that anything is wrong with your account. If you would rather not use contactless at all, you can turn it off in the app or at any branch.
    - >-
      Direct debits and standing orders are set up on your account rather than on your card, so they carry on as normal when a card is frozen or cancelled. Recurring card payments (streaming services and gym memberships are common examples) are different. Some merchants receive your new details automatically, but others don't, and it's worth checking with each of them so that you don't miss a payment.
  supported:
    - >-
      Freeze the card under Cards in the app, or choose Report lost if you're sure it's gone, which cancels it and orders a new one. Your direct debits will still go out, since they're linked to your account and not to the card.
    - >-
      Yes, direct debits carry on as normal. You should freeze the card in the app right away, or report it lost to get a replacement, which usually takes up to five working days.
  unsupported:
    - >-
      Select Report lost in the Harwell Bank app to cancel the card, and a replacement will be sent to you free of charge. Direct debits and standing orders are not affected.
    - >-
      You can freeze the card or report it lost in the app. Your direct debits will continue, and all merchants that take recurring card payments will get your new card details automatically.
- question: How do tardigrades survive drying out?
  passages:
    - >-
      Tardigrades were described in 1773 by the German pastor Johann Goeze, who thought that they looked like tiny bears; the name now in use, meaning slow walker, comes from the Italian naturalist Lazzaro Spallanzani. Most are less than a millimetre long. They have been collected from deep-sea sediments and high mountains, though the easiest place to find them is a cushion of damp moss.
    - >-
      In 2007 dried specimens of two species were carried into low Earth orbit and exposed to open space for ten days. The vacuum alone did them remarkably little harm, but of those that also received the full ultraviolet radiation of the Sun only a handful revived. The experiment has been much exaggerated in popular accounts, which tend to present the animals as indestructible.
    - >-
      As the film of water around it evaporates, a land-dwelling tardigrade pulls in its legs and contracts into a barrel-like form known as a tun, in which metabolism all but stops. The sugar trehalose was long given the credit for protecting its cells, but many species make very little of it. Attention has since turned to a family of unstructured proteins, which may work by setting into a glassy solid. Whatever the mechanism, the drying has to be slow, and animals that lose their water too quickly generally die.
  supported:
    - >-
      They draw in their legs and shrink into a form called a tun, in which their metabolism nearly stops. Unstructured proteins may protect their cells by forming a glass-like solid.
    - >-
      By contracting into a barrel-like "tun" with almost no metabolism.
  unsupported:
    - >-
      Tardigrades survive drying out by curling up into a tun and almost shutting down their metabolism. This works best when they lose their water quickly.
    - >-
      When the water around them evaporates, they enter a barrel-shaped state known as a tun. Scientists have proved that their cells are protected by unstructured proteins that set into a glassy solid.
- question: Can I use my data allowance in Switzerland?
  passages:
    - >-
      All Lumo pay-monthly plans include roaming in our Europe Zone, which covers the EU countries along with Norway and Iceland. While you're there, calls, texts and data come out of your usual allowance, subject to a fair-use limit of 20 GB a month. Switzerland and Turkey aren't part of it; they belong to World Zone 1, where your allowance can only be used with a Travel Pass.
    - >-
      A Travel Pass costs £6 and lasts for 24 hours from the moment you first use your phone abroad (not from the time you buy it). You can get one in the My Lumo app or by texting PASS to 4410. Without one, data in the World Zones is charged by the megabyte, and we'll pause it when those charges reach £45 in a billing month, unless you have asked us to lift that cap.
    - >-
      Networks on ferries, cruise ships and aircraft connect by satellite and aren't included in any plan or pass. Your phone may join them without asking, sometimes while the ship is still within sight of the harbour, so we recommend switching to flight mode before you board. Charges from these operators can take up to two months to appear on your bill.
  supported:
    - >-
      Only with a Travel Pass, as Switzerland is in World Zone 1 rather than the Europe Zone. The pass costs £6 for 24 hours, and you can buy it in the My Lumo app or by texting PASS to 4410.
    - >-
      Switzerland isn't covered by the roaming included in pay-monthly plans. You'll need a Travel Pass to use your allowance there; otherwise you pay for data per megabyte.
  unsupported:
    - >-
      Yes, but you need to add a £6 Travel Pass first. It is valid for 24 hours from the time of purchase and is available in the My Lumo app.
    - >-
      To use your allowance in Switzerland you need a Travel Pass, because the country is in World Zone 1. You'll get a text shortly before the pass runs out so that you can renew it.
- question: Who founded the Bauhaus and why did it leave Weimar?
  passages:
    - >-
      Every Bauhaus student began with a preliminary course, devised by the Swiss painter Johannes Itten, which was meant to clear away academic habits through exercises in colour and materials. Itten, whose mystical leanings sat badly with the school's growing interest in industry, left in 1923. The course then passed to László Moholy-Nagy and Josef Albers, the latter a former student.
    - >-
      The architect Walter Gropius created the school in Weimar in 1919 by merging the city's academy of fine art with its school of applied arts. It depended on the state of Thuringia for its money, and this proved its weakness: when right-wing parties gained control there in 1924, they cut its budget by half. Several cities offered it a home, and the following year it moved to Dessau, whose mayor, Fritz Hesse, had secured funds for a new building.
    - >-
      Gropius stepped down in 1928 and was followed by Hannes Meyer, who put the needs of ordinary households ahead of luxury and was dismissed two years later for political reasons. The third and last director, Ludwig Mies van der Rohe, ran the school for its final months as a private institute in a disused telephone factory in Berlin, where it closed under Nazi pressure in 1933.
  supported:
    - >-
      The Bauhaus was founded by the architect Walter Gropius in 1919. It left Weimar after right-wing parties took control of Thuringia in 1924 and halved its budget.
    - >-
      Walter Gropius set it up by combining two Weimar art schools. Because it relied on state money, a deep cut by Thuringia's new right-wing leadership hit it hard, and it relocated to Dessau in 1925.
  unsupported:
    - >-
      Walter Gropius founded the school in 1919. It moved to Dessau after Weimar's mayor, Fritz Hesse, cut its budget in half.
    - >-
      The founder was the architect Walter Gropius. The school left Weimar when Thuringia's right-wing parties slashed its funding, and it chose Dessau because of that city's thriving aircraft industry.
- question: Does my home insurance cover damage from a burst pipe?
  passages:
    - >-
      We cover damage to your buildings caused by water escaping from fixed pipes, tanks and appliances, including where they have burst in a frost. We'll also pay up to £5,000 to find the leak and make good any walls or floors opened up in the search. What we don't pay for is repairing the pipe itself, or any escape of water that happens after the home has been left unoccupied for more than 30 days in a row. An excess of £400 applies to these claims.
    - >-
      By flood we mean water that enters your home from outside at or below ground level, for instance when a river overflows or drains are overwhelmed by heavy rain. Fences, gates and hedges aren't covered for flood or storm. If a warning has been issued for your area, move what you safely can upstairs, but please never put yourself at risk in order to protect your belongings.
    - >-
      Your Fernley Home policy renews each year unless you tell us otherwise, and we'll write to you about three weeks beforehand with the new price. Do read the enclosed schedule, because it reflects what you last told us. An extension, a lodger or a business run from the house can each affect your cover, and we need to hear about them when they happen rather than at renewal.
  supported:
    - >-
      Yes, water damage to your buildings from a burst pipe is covered, with a £400 excess. The repair of the pipe itself isn't, and neither are leaks that occur after the home has been unoccupied for more than 30 consecutive days.
    - >-
      According to the policy, damage to the buildings caused by water escaping from fixed pipes is covered, including pipes that burst in a frost. It also pays up to £5,000 to locate the leak and put right walls or floors opened in the process.
  unsupported:
    - >-
      Yes. The policy pays for the water damage to your buildings and for fixing the broken pipe, subject to an excess of £400.
    - >-
      Damage to your buildings from a burst pipe is covered, as is the cost of tracing the leak up to £5,000. Since the policy renews each year, making a claim won't affect your price.
- question: How did the marathon come to be 26.2 miles long?
  passages:
    - >-
      The marathon was invented for the Athens Olympics of 1896 at the suggestion of the French philologist Michel Bréal, who had in mind the legend of a messenger running from the battlefield of Marathon to announce victory. That first Olympic race, over roughly 40 kilometres, was won by Spyridon Louis, a Greek water carrier. For years afterwards the length simply depended on the route the organisers happened to choose.
    - >-
      At the London Games of 1908 the course ran from Windsor Castle to a finish in front of the royal box in the White City stadium, which came to 26 miles 385 yards (about 26.2 miles). It is often said that the start was placed so that the royal children could watch from their nursery, though the evidence for this is thin. The distance was not made standard until 1921, when the international athletics federation adopted it.
    - >-
      Women were long kept out of the event on supposed medical grounds. Bobbi Gibb, having been refused an entry, ran the Boston race unofficially in 1966, and a year later Kathrine Switzer, who had registered under her initials, finished despite an official's attempt to pull her off the road. An Olympic race for women followed only in 1984, when Joan Benoit won in Los Angeles.
  supported:
    - >-
      The distance comes from the 1908 London Olympics, where the route from Windsor Castle to the royal box in the stadium measured 26 miles 385 yards. It became the standard in 1921.
    - >-
      Early marathons varied in length, with the 1896 Olympic race covering about 40 km. In 1921 the international athletics federation settled on the length of the 1908 London course, about 26.2 miles.
  unsupported:
    - >-
      It dates from the 1908 London Games, when the start was put at Windsor Castle so that the royal children could watch from their nursery. That distance was officially adopted in 1921.
    - >-
      The length was that of the 1908 Olympic course between Windsor Castle and the White City stadium. Michel Bréal then made it the standard distance in 1921.
- question: How do I get back a project I deleted in Taskmoor?
  passages:
    - >-
      Archiving is the best choice for a project that is finished but that you may want to consult again. It disappears from the sidebar and becomes read-only, yet its tasks still show up in search, and it no longer counts towards your plan's project limit. Any member of the project can bring it back from the Archive page, however long it has been there.
    - >-
      You can export a project as CSV or JSON from the menu next to its name. Large exports are prepared in the background, and we email you a link when they're ready (it expires after 48 hours). Bear in mind that the CSV version holds only tasks and their fields, so choose JSON if you need the comment history too. Attachments are listed by name in both but included in neither.
    - >-
      Deleted projects go to the Trash, where they stay for 30 days, or 90 on the Enterprise plan, before being erased for good; after that not even our support team can recover them. To restore one, a workspace admin should open Settings > Trash and click Restore beside it. Tasks, comments and attachments all come back. Its automations do too, but they are left switched off so that they don't fire on overdue tasks.
  supported:
    - >-
      Ask a workspace admin to go to Settings > Trash and click Restore next to the project. This has to happen within 30 days of deletion (90 days on Enterprise), after which it's gone permanently.
    - >-
      A workspace admin can restore it from Settings > Trash, as long as it hasn't been erased yet. You'll get your tasks, comments and attachments back, but you'll need to turn the automations on again if you want them to run.
  unsupported:
    - >-
      Deleted projects are kept in the Trash for 30 days, or 90 on the Enterprise plan. During that time any member of the project can restore it under Settings > Trash.
    - >-
      To get back a deleted project, have a workspace admin open Settings > Trash and choose Restore. The tasks, comments and attachments will reappear, and everyone on the project is notified by email.
- question: What caused the Aral Sea to shrink?
  passages:
    - >-
      Once the fourth-largest lake in the world, the Aral Sea has no outlet and owed its level to two rivers, the Amu Darya and the Syr Darya. From the 1960s Soviet planners drew off ever more of their water to irrigate cotton and rice, much of it through unlined canals that leaked into the desert. What still reached the lake could no longer make up for evaporation, and by the late 1980s it had split into a northern and a southern part.
    - >-
      Moynaq, in Uzbekistan, used to be a busy port with a cannery that supplied much of the Soviet Union. As the water grew saltier the native fish died out, and for a time the plant was kept going with frozen catches brought in from distant seas. The town is now best known for the row of rusting trawlers on the sand below its old shoreline, which draws a modest number of tourists.
    - >-
      Kazakhstan, with a loan from the World Bank, completed the Kokaral dam in 2005 in order to hold the flow of the Syr Darya in the northern basin. The level there rose faster than engineers had expected, and commercial fishing has resumed. No comparable rescue has been attempted in the south, where efforts centre on planting saxaul shrubs to hold down the salty dust.
  supported:
    - >-
      The Aral Sea shrank because, from the 1960s, Soviet planners diverted water from the Amu Darya and Syr Darya to irrigate cotton and rice. The remaining inflow wasn't enough to offset evaporation.
    - >-
      Soviet irrigation, which drew water away from the two rivers feeding it.
  unsupported:
    - >-
      The cause was the diversion of its two feeder rivers for cotton and rice farming, starting in the 1960s. A series of severe droughts sped up the decline, and by the late 1980s the lake had split in two.
    - >-
      Soviet irrigation schemes took so much river water that the lake lost more to evaporation than it received. Since the Kokaral dam has raised the level in the north, the whole sea is now on course to regain its former size.
- question: Do I need to fast before my cholesterol test?
  passages:
    - >-
      Blood tests at Oakfield Surgery are done on weekday mornings, since samples have to be ready for the laboratory courier at noon. You can book online once a clinician has requested the test. Please wear something with loose sleeves, and tell the nurse if you have ever fainted while giving a sample, as we can easily arrange for you to lie down.
    - >-
      Most people no longer need to fast for a routine cholesterol test. Your doctor may still ask you to, for example if an earlier result showed high triglycerides, and in that case your appointment message will say so. Fasting means having nothing but water for ten hours beforehand (tea and coffee count as breaking it, even without milk). If you take medicine for diabetes, speak to us before you fast.
    - >-
      Results are usually back within three working days and appear in your online record once a doctor has looked at them. We don't routinely get in touch when they are normal. A value just outside the reference range isn't necessarily a cause for concern, because it has to be read alongside your age, history and other results, and the doctor will add a note if anything needs to be repeated.
  supported:
    - >-
      Probably not, as most people don't need to fast for a routine cholesterol test. If your doctor wants you to, your appointment message will say so, and you should then have only water for ten hours beforehand.
    - >-
      Check your appointment message: it will tell you if your doctor wants you to fast, which might be the case if you've had high triglycerides before. If you take diabetes medication, talk to the surgery before fasting.
  unsupported:
    - >-
      Fasting isn't usually required for a routine test. If you are asked to fast, avoid food for ten hours before the appointment, although water and black coffee are fine.
    - >-
      Most patients can eat normally before a routine cholesterol test. However, anyone who has had a high triglyceride result is always required to fast for ten hours.
- question: What did Ada Lovelace contribute to computing?
  passages:
    - >-
      Charles Babbage began designing the Analytical Engine in the 1830s, after work on his earlier Difference Engine had stalled amid quarrels with his engineer. It was to have a store for numbers and a separate mill to operate on them, and would take its instructions from punched cards, an idea he borrowed from the Jacquard loom. Only small trial portions were ever assembled.
    - >-
      In 1843 Lovelace published a translation of a paper on the engine by the Italian engineer Luigi Menabrea, adding notes of her own that ran to well over twice its length. The last of them sets out how the machine could calculate Bernoulli numbers and is often called the first published computer program, although historians disagree about how much of it was Babbage's. She also suggested that such a machine might work on things other than numbers, and could perhaps compose music.
    - >-
      Ada was the only legitimate child of Lord Byron, who left England a few months after her birth and never saw her again. Her mother saw to it that she was thoroughly taught in mathematics, an unusual education for a girl at the time, and it was through the science writer Mary Somerville that she met Babbage in 1833. She died in 1852, at the age of thirty-six.
  supported:
    - >-
      Lovelace translated Menabrea's paper on the Analytical Engine and added extensive notes, including a method for calculating Bernoulli numbers that is often described as the first published computer program. She also suggested that the machine might handle more than numbers.
    - >-
      Based on the passages, her contribution was her 1843 notes on Babbage's engine, which showed how it could compute Bernoulli numbers. Historians don't agree on how much of that particular work came from Babbage.
  unsupported:
    - >-
      She wrote lengthy notes on the Analytical Engine in 1843, describing how it could work out Bernoulli numbers. She also came up with the idea of giving it instructions on punched cards, borrowed from the Jacquard loom.
    - >-
      Ada Lovelace published what is often called the first computer program, in her notes to a translated paper on Babbage's engine. Her idea that machines might go beyond numbers later influenced Alan Turing.
- question: Can I take my cat in the cabin on a flight to Dublin?
  passages:
    - >-
      Cats and small dogs can travel in the cabin on most Norvale Air routes, provided that the animal and its soft-sided carrier together weigh no more than 8 kg and fit under the seat in front of you. The fee is €55 each way. Because we accept only four pets per flight, you need to reserve a place by phone at least 48 hours ahead. A few destinations don't allow pets to arrive in the cabin; these are listed on our Route restrictions page.
    - >-
      Recognised assistance dogs fly free of charge and don't need a carrier, though they must wear a harness and stay on the floor at your feet. Please send us evidence of their training before you travel. Emotional support animals don't fall into this category and are treated as pets, whatever documents you may hold from a doctor or therapist.
    - >-
      Every fare includes one small bag that goes under the seat, while Plus and Flex fares add a cabin case of up to 10 kg for the overhead locker. On busy flights we may ask to put that case in the hold at no cost to you, in which event you should take out any medicines, valuables and spare batteries before handing it over at the gate.
  supported:
    - >-
      Cats are allowed in the cabin on most routes if they weigh no more than 8 kg including the carrier. A few destinations are excluded, so check the Route restrictions page for Dublin.
    - >-
      The passages don't say whether Dublin is one of the restricted destinations. Where cabin pets are allowed, the fee is €55 each way and you have to reserve by phone at least 48 hours in advance.
  unsupported:
    - >-
      Yes, your cat can fly to Dublin with you in the cabin. It must be in a soft-sided carrier with a combined weight of no more than 8 kg, and the fee is €55 each way.
    - >-
      On most routes a cat can travel in the cabin for €55 each way, but you should look at the Route restrictions page first. The weight limit for the cat and its carrier is 10 kg.
- question: Why was the Svalbard seed vault built where it is?
  passages:
    - >-
      The vault works rather like a bank's safe-deposit room. Norway owns the building, but the boxes remain the property of the gene banks that sent them, and nobody else may open them. The first withdrawal was made in 2015 by a research centre that had lost access to its collection in Aleppo; it grew the seeds out in Lebanon and Morocco and has since sent fresh ones back.
    - >-
      Several things recommended Spitsbergen when the site was chosen. The island is remote, yet it has scheduled flights, and the mountain into which the chambers were cut is geologically stable. At 130 metres above the sea, they should stay dry even if the ice sheets melt. Above all there is the permafrost, which, although not cold enough by itself (machinery chills the rooms to minus 18 degrees), would keep the seeds frozen for a long time if the power failed.
    - >-
      Not every crop can be preserved as dried seed. Those of cocoa and avocado die when their moisture is removed, while cultivated bananas produce hardly any, so such plants have to be kept in field collections or as tissue stored in liquid nitrogen. Even among species that do tolerate drying, longevity varies greatly, and samples must be tested and regrown from time to time.
  supported:
    - >-
      The site is remote but reachable by scheduled flights, geologically stable, and high enough that it should stay dry if the ice sheets melt. Most importantly, the permafrost would keep the seeds frozen for a long time during a power failure.
    - >-
      Mainly because of the permafrost, which acts as a backup for the cooling machinery. The stable rock and the position 130 metres above sea level also counted in its favour.
  unsupported:
    - >-
      Spitsbergen was chosen for its remoteness, its stable geology and its permafrost, which holds the chambers at minus 18 degrees without any need for machinery.
    - >-
      The vault was built there because the mountain is stable, well above sea level and permanently frozen. Svalbard is also demilitarised under an international treaty, which protects the seeds in the event of war.
- question: What do I need to apply for a resident parking permit?
  passages:
    - >-
      Visitor vouchers are sold in books of ten to anyone who lives in a controlled parking zone, whether or not they own a car. Each one is good for a single day and must be scratched off and displayed on the dashboard. Households can buy up to six books a year, and although unused vouchers can't be refunded, they remain valid until the date printed on the back.
    - >-
      To apply for a resident permit from Ashcombe Council, upload one proof of address dated within the last three months (a utility bill or bank statement will do, but not a mobile phone bill) together with the vehicle's registration document, which must show the same address. If it's a company car, we accept a letter from your employer in place of the latter. Most applications are decided within five working days, and you mustn't use the residents' bays until we have confirmed yours.
    - >-
      Bays are sometimes suspended for roadworks, removals or filming. We put up yellow signs at least a week in advance wherever we can, though in an emergency such as a gas leak there may be no warning at all. It is the driver's responsibility to check for them, even when away on holiday, and vehicles left in a suspended bay may be ticketed or moved to a nearby street.
  supported:
    - >-
      You need a proof of address from the last three months, such as a utility bill or bank statement, and the vehicle's registration document showing the same address. For a company car, a letter from your employer can replace the registration document.
    - >-
      To apply for a resident parking permit, upload a recent proof of address (no older than three months, and not a mobile phone bill) and your vehicle registration document with a matching address. Most applications get a decision within five working days.
  unsupported:
    - >-
      You'll have to upload your vehicle's registration document and a utility bill or bank statement from the past three months. The council decides every application within five working days.
    - >-
      The council asks for a proof of address dated within three months and a registration document with that same address. Company car drivers can use an employer's letter, which must be on headed paper and signed by a manager.
