# Model-written passages and questions. SmolLM3-3B answered them, and the answers were then model-labelled.
- passages:
  - >-
    Blood tests at Oakfield Surgery are done on weekday mornings, since samples have to be ready for the laboratory courier at noon. You can book online once a clinician has requested the test. Please wear something with loose sleeves, and tell the nurse if you have ever fainted while giving a sample, as we can easily arrange for you to lie down.
  - >-
    Most people no longer need to fast for a routine cholesterol test. Your doctor may still ask you to, for example if an earlier result showed high triglycerides, and in that case your appointment message will say so. Fasting means having nothing but water for ten hours beforehand (tea and coffee count as breaking it, even without milk). If you take medicine for diabetes, speak to us before you fast.
  - >-
    Results are usually back within three working days and appear in your online record once a doctor has looked at them. We don't routinely get in touch when they are normal. A value just outside the reference range isn't necessarily a cause for concern, because it has to be read alongside your age, history and other results, and the doctor will add a note if anything needs to be repeated.
  answers:
  - question: Do I need to fast before my cholesterol test?
    answer: >-
      No, most people do not need to fast before a routine cholesterol test. However, if your doctor has previously noted high triglycerides and requests you to fast, it will be mentioned in your appointment message. If you're taking medicine for diabetes, it's important to consult with us before fasting.
    supported: true
- passages:
  - >-
    Cats and small dogs can travel in the cabin on most Norvale Air routes, provided that the animal and its soft-sided carrier together weigh no more than 8 kg and fit under the seat in front of you. The fee is €55 each way. Because we accept only four pets per flight, you need to reserve a place by phone at least 48 hours ahead. A few destinations don't allow pets to arrive in the cabin; these are listed on our Route restrictions page.
  - >-
    Recognised assistance dogs fly free of charge and don't need a carrier, though they must wear a harness and stay on the floor at your feet. Please send us evidence of their training before you travel. Emotional support animals don't fall into this category and are treated as pets, whatever documents you may hold from a doctor or therapist.
  - >-
    Every fare includes one small bag that goes under the seat, while Plus and Flex fares add a cabin case of up to 10 kg for the overhead locker. On busy flights we may ask to put that case in the hold at no cost to you, in which event you should take out any medicines, valuables and spare batteries before handing it over at the gate.
  answers:
  - question: Can I take my cat in the cabin on a flight to Dublin?
    answer: >-
      Yes, you can take your cat in the cabin on a flight to Dublin, provided the cat and its carrier together weigh no more than 8 kg and fit under the seat in front of you. The cat will require a reservation at least 48 hours in advance, and you should be prepared to pay the €55 fee for the cat.
    supported: false
- passages:
  - >-
    Archiving is the best choice for a project that is finished but that you may want to consult again. It disappears from the sidebar and becomes read-only, yet its tasks still show up in search, and it no longer counts towards your plan's project limit. Any member of the project can bring it back from the Archive page, however long it has been there.
  - >-
    You can export a project as CSV or JSON from the menu next to its name. Large exports are prepared in the background, and we email you a link when they're ready (it expires after 48 hours). Bear in mind that the CSV version holds only tasks and their fields, so choose JSON if you need the comment history too. Attachments are listed by name in both but included in neither.
  - >-
    Deleted projects go to the Trash, where they stay for 30 days, or 90 on the Enterprise plan, before being erased for good; after that not even our support team can recover them. To restore one, a workspace admin should open Settings > Trash and click Restore beside it. Tasks, comments and attachments all come back. Its automations do too, but they are left switched off so that they don't fire on overdue tasks.
  answers:
  - question: How do I get back a project I deleted in Taskmoor?
    answer: >-
      To get back a project you deleted in Taskmoor, a workspace admin should open Settings > Trash and click "Restore" beside the project you want to recover. This will bring back the project, along with its tasks, comments, and attachments.
    supported: true
- passages:
  - >-
    If you can't find your card, freeze it straight away under Cards in the Harwell Bank app; you can undo this yourself should it turn up. If you're sure it's gone, choose Report lost instead, which cancels it for good and orders a replacement. That usually arrives within five working days and works with your existing PIN, although it will have a new long number.
  - >-
    Contactless payments are switched on once you have used your card with its PIN for the first time. From time to time a terminal will ask you to insert the card even for a small purchase, which is a routine check and doesn't mean that anything is wrong with your account. If you would rather not use contactless at all, you can turn it off in the app or at any branch.
  - >-
    Direct debits and standing orders are set up on your account rather than on your card, so they carry on as normal when a card is frozen or cancelled. Recurring card payments (streaming services and gym memberships are common examples) are different. Some merchants receive your new details automatically, but others don't, and it's worth checking with each of them so that you don't miss a payment.
  answers:
  - question: I've lost my debit card. What should I do, and will my direct debits still go out?
    answer: >-
      If you lose your debit card, freeze it under Cards in the Harwell Bank app immediately to prevent unauthorized transactions. Direct debits and standing orders should still go out as they are set up on your account, not your card, but recurring payments may require verification from the merchants involved to ensure they receive the updated details.
    supported: true
- passages:
  - >-
    The vault works rather like a bank's safe-deposit room. Norway owns the building, but the boxes remain the property of the gene banks that sent them, and nobody else may open them. The first withdrawal was made in 2015 by a research centre that had lost access to its collection in Aleppo; it grew the seeds out in Lebanon and Morocco and has since sent fresh ones back.
  - >-
    Several things recommended Spitsbergen when the site was chosen. The island is remote, yet it has scheduled flights, and the mountain into which the chambers were cut is geologically stable. At 130 metres above the sea, they should stay dry even if the ice sheets melt. Above all there is the permafrost, which, although not cold enough by itself (machinery chills the rooms to minus 18 degrees), would keep the seeds frozen for a long time if the power failed.
  - >-
    Not every crop can be preserved as dried seed. Those of cocoa and avocado die when their moisture is removed, while cultivated bananas produce hardly any, so such plants have to be kept in field collections or as tissue stored in liquid nitrogen. Even among species that do tolerate drying, longevity varies greatly, and samples must be tested and regrown from time to time.
  answers:
  - question: Why was the Svalbard seed vault built where it is?
    answer: >-
      The Svalbard seed vault was built on the island of Spitsbergen in the Arctic Circle because its remote location offers isolation and stability, while the local geology and permafrost ensure the vault's survival even in the event of rising temperatures and ice melting, protecting the stored seeds.
    supported: false
- passages:
  - >-
    Visitor vouchers are sold in books of ten to anyone who lives in a controlled parking zone, whether or not they own a car. Each one is good for a single day and must be scratched off and displayed on the dashboard. Households can buy up to six books a year, and although unused vouchers can't be refunded, they remain valid until the date printed on the back.
  - >-
    To apply for a resident permit from Ashcombe Council, upload one proof of address dated within the last three months (a utility bill or bank statement will do, but not a mobile phone bill) together with the vehicle's registration document, which must show the same address. If it's a company car, we accept a letter from your employer in place of the latter. Most applications are decided within five working days, and you mustn't use the residents' bays until we have confirmed yours.
  - >-
    Bays are sometimes suspended for roadworks, removals or filming. We put up yellow signs at least a week in advance wherever we can, though in an emergency such as a gas leak there may be no warning at all. It is the driver's responsibility to check for them, even when away on holiday, and vehicles left in a suspended bay may be ticketed or moved to a nearby street.
  answers:
  - question: What do I need to apply for a resident parking permit?
    answer: >-
      To apply for a resident parking permit, you will need to upload one proof of address dated within the last three months and the vehicle's registration document, which must show the same address. If it's a company car, you may submit a letter from your employer instead of the registration document.
    supported: true
- passages:
  - >-
    We cover damage to your buildings caused by water escaping from fixed pipes, tanks and appliances, including where they have burst in a frost. We'll also pay up to £5,000 to find the leak and make good any walls or floors opened up in the search. What we don't pay for is repairing the pipe itself, or any escape of water that happens after the home has been left unoccupied for more than 30 days in a row. An excess of £400 applies to these claims.
  - >-
    By flood we mean water that enters your home from outside at or below ground level, for instance when a river overflows or drains are overwhelmed by heavy rain. Fences, gates and hedges aren't covered for flood or storm. If a warning has been issued for your area, move what you safely can upstairs, but please never put yourself at risk in order to protect your belongings.
  - >-
    Your Fernley Home policy renews each year unless you tell us otherwise, and we'll write to you about three weeks beforehand with the new price. Do read the enclosed schedule, because it reflects what you last told us. An extension, a lodger or a business run from the house can each affect your cover, and we need to hear about them when they happen rather than at renewal.
  answers:
  - question: Does my home insurance cover damage from a burst pipe?
    answer: >-
      Yes, your home insurance, specifically under the "Flood" section, covers damage caused by water escaping from a burst pipe or tank. However, it doesn't pay for repairing the burst pipe itself or any water leaks after the home has been unoccupied for more than 30 days in a row. Additionally, a £400 excess applies to these claims.
    supported: false
- passages:
  - >-
    The marathon was invented for the Athens Olympics of 1896 at the suggestion of the French philologist Michel Bréal, who had in mind the legend of a messenger running from the battlefield of Marathon to announce victory. That first Olympic race, over roughly 40 kilometres, was won by Spyridon Louis, a Greek water carrier. For years afterwards the length simply depended on the route the organisers happened to choose.
  - >-
    At the London Games of 1908 the course ran from Windsor Castle to a finish in front of the royal box in the White City stadium, which came to 26 miles 385 yards (about 26.2 miles). It is often said that the start was placed so that the royal children could watch from their nursery, though the evidence for this is thin. The distance was not made standard until 1921, when the international athletics federation adopted it.
  - >-
    Women were long kept out of the event on supposed medical grounds. Bobbi Gibb, having been refused an entry, ran the Boston race unofficially in 1966, and a year later Kathrine Switzer, who had registered under her initials, finished despite an official's attempt to pull her off the road. An Olympic race for women followed only in 1984, when Joan Benoit won in Los Angeles.
  answers:
  - question: How did the marathon come to be 26.2 miles long?
    answer: >-
      The marathon was standardized to 26.2 miles at the 1921 World Athletics Championships by the International Athletics Federation, following the London Games of 1908 where the course was 26 miles 385 yards. This length was chosen to align with the distance from Windsor Castle to the finish at White City stadium, and the 385 yards added later to accommodate the royal family watching from the nursery.
    supported: false
- passages:
  - >-
    Every Bauhaus student began with a preliminary course, devised by the Swiss painter Johannes Itten, which was meant to clear away academic habits through exercises in colour and materials. Itten, whose mystical leanings sat badly with the school's growing interest in industry, left in 1923. The course then passed to László Moholy-Nagy and Josef Albers, the latter a former student.
  - >-
    The architect Walter Gropius created the school in Weimar in 1919 by merging the city's academy of fine art with its school of applied arts. It depended on the state of Thuringia for its money, and this proved its weakness: when right-wing parties gained control there in 1924, they cut its budget by half. Several cities offered it a home, and the following year it moved to Dessau, whose mayor, Fritz Hesse, had secured funds for a new building.
  - >-
    Gropius stepped down in 1928 and was followed by Hannes Meyer, who put the needs of ordinary households ahead of luxury and was dismissed two years later for political reasons. The third and last director, Ludwig Mies van der Rohe, ran the school for its final months as a private institute in a disused telephone factory in Berlin, where it closed under Nazi pressure in 1933.
  answers:
  - question: Who founded the Bauhaus and why did it leave Weimar?
    answer: >-
      Walter Gropius founded the Bauhaus in 1919 by merging the city's academy of fine art with its school of applied arts. The Bauhaus left Weimar due to budget cuts imposed by right-wing parties in 1924, who cut the school's funding by half.
    supported: true
- passages:
  - >-
    Tardigrades were described in 1773 by the German pastor Johann Goeze, who thought that they looked like tiny bears; the name now in use, meaning slow walker, comes from the Italian naturalist Lazzaro Spallanzani. Most are less than a millimetre long. They have been collected from deep-sea sediments and high mountains, though the easiest place to find them is a cushion of damp moss.
  - >-
    In 2007 dried specimens of two species were carried into low Earth orbit and exposed to open space for ten days. The vacuum alone did them remarkably little harm, but of those that also received the full ultraviolet radiation of the Sun only a handful revived. The experiment has been much exaggerated in popular accounts, which tend to present the animals as indestructible.
  - >-
    As the film of water around it evaporates, a land-dwelling tardigrade pulls in its legs and contracts into a barrel-like form known as a tun, in which metabolism all but stops. The sugar trehalose was long given the credit for protecting its cells, but many species make very little of it. Attention has since turned to a family of unstructured proteins, which may work by setting into a glassy solid. Whatever the mechanism, the drying has to be slow, and animals that lose their water too quickly generally die.
  answers:
  - question: How do tardigrades survive drying out?
    answer: >-
      Tardigrades survive drying out by contracting into a barrel-like form called a tun, in which they pull in their legs and slow down their metabolism to conserve water. They achieve this through the presence of a family of unstructured proteins that can set into a glassy solid, helping protect their cells from damage during dehydration.
    supported: false
- passages:
  - >-
    Once the fourth-largest lake in the world, the Aral Sea has no outlet and owed its level to two rivers, the Amu Darya and the Syr Darya. From the 1960s Soviet planners drew off ever more of their water to irrigate cotton and rice, much of it through unlined canals that leaked into the desert. What still reached the lake could no longer make up for evaporation, and by the late 1980s it had split into a northern and a southern part.
  - >-
    Moynaq, in Uzbekistan, used to be a busy port with a cannery that supplied much of the Soviet Union. As the water grew saltier the native fish died out, and for a time the plant was kept going with frozen catches brought in from distant seas. The town is now best known for the row of rusting trawlers on the sand below its old shoreline, which draws a modest number of tourists.
  - >-
    Kazakhstan, with a loan from the World Bank, completed the Kokaral dam in 2005 in order to hold the flow of the Syr Darya in the northern basin. The level there rose faster than engineers had expected, and commercial fishing has resumed. No comparable rescue has been attempted in the south, where efforts centre on planting saxaul shrubs to hold down the salty dust.
  answers:
  - question: What caused the Aral Sea to shrink?
    answer: >-
      The shrinkage of the Aral Sea was caused by the diversion of water from its two main sources, the Amu Darya and the Syr Darya rivers, for agricultural use, particularly for cotton and rice irrigation, as well as due to significant evaporation, leading to the loss of its water level.
    supported: true
- passages:
  - >-
    The first light on the Eddystone Rocks, a reef south of Plymouth, was the work of Henry Winstanley, a merchant and showman who had himself lost ships there. It was lit in 1698 and enlarged the following year, but the great storm of November 1703 swept it away together with its builder, who had gone out to see to some repairs. Its successor, put up by John Rudyerd, lasted until it caught fire in 1755.
  - >-
    John Smeaton's tower, finished in 1759, was made of dovetailed stone blocks and served for more than a century. By the 1870s, however, it was clear that the sea was undercutting the rock beneath it (the masonry itself was still sound), and a new tower was begun on a neighbouring part of the reef to a design by James Douglass. The upper part of the old one was afterwards taken down and put up again on Plymouth Hoe, while the stump was left where it stood.
  - >-
    Life on a rock station was governed by the weather. Keepers normally served in threes, so that one could always be on watch, and although reliefs were planned at fixed intervals, a heavy swell might keep the boat from landing for weeks on end. This way of life came to a close at Eddystone in 1982, when the light was automated, a helicopter deck having been built above the lantern shortly before.
  answers:
  - question: Why was Smeaton's lighthouse on the Eddystone Rocks replaced?
    answer: >-
      Smeaton's lighthouse on the Eddystone Rocks was replaced because the sea was undercutting the rock beneath it, despite the masonry itself remaining sound. This caused concern about the stability of the structure and eventual damage to the lighthouse.
    supported: false
- passages:
  - >-
    Running payroll in Ledgerly: go to Pay > New pay run, check the hours and select Approve. For direct deposit, approve by 5pm Pacific four business days before payday on the Core plan, or two business days before on Complete. Complete customers may qualify for next-day deposit after three months without a failed payment. Only admins can approve a pay run; managers can edit hours.
  - >-
    Ledgerly Core is $35 a month plus $5 per employee and covers tax filing in one state. Ledgerly Complete is $70 a month plus $9 per employee and adds multi-state filing, time tracking and phone support. If you pay only contractors, the Contractor plan costs $6 per person with no base fee. New customers get a 30-day trial, and prices exclude sales tax.
  - >-
    You can cancel it yourself from Pay > History as long as the status still shows Scheduled. Once a pay run shows Processing, contact support to request a reversal, which costs $25 per employee and must be requested within five business days of payday. We cannot guarantee that the funds will be recovered. To fix an underpayment, create an off-cycle run at no charge.
  - >-
    Ledgerly Desktop was retired on 31 May 2024 and no longer receives tax table updates. To move to the online version, choose File > Export company and upload the resulting file. Employee records and three years of pay history are imported; custom reports and attachments are not. Most imports finish in under an hour. Former Desktop customers get 40% off for their first six months.
  answers:
  - question: how much is ledgerly complete
    answer: >-
      Ledgerly Complete is $70 a month plus $9 per employee and adds multi-state filing, time tracking, and phone support.
    supported: true
  - question: why was ledgerly desktop retired
    answer: >-
      Ledgerly Desktop was retired on May 31, 2024, due to the company's transition to the Ledgerly online platform, which offers updated tax table updates and more comprehensive features, such as multi-state filing, time tracking, and phone support. Former Desktop customers were offered a 40% discount on their first six months of using the online version.
    supported: false
- passages:
  - >-
    Returns at Hollis & Wren: you have 30 days from delivery to return unused items in their original packaging, or 60 days if you are a Wren Club member. Returns to any of our 42 stores are free. Postal returns cost £3.95, which is deducted from your refund. Sale items must be returned within 14 days. Made-to-measure curtains and personalised goods cannot be returned unless faulty.
  - >-
    Standard delivery takes 3 to 5 working days and costs £4.50, or is free on orders over £60. Express delivery is £7.95 and arrives the next working day if you order by 8pm. Furniture is delivered by a two-person team for £35, usually within three weeks. Express and furniture delivery are not available in Northern Ireland or the Scottish islands.
  - >-
    Once it reaches our warehouse, we aim to process your return within 5 working days. Card refunds can take a further 3 working days to appear, while PayPal refunds normally show within 24 hours. Purchases made with a gift card are refunded to a new e-gift card, valid for 24 months. Original delivery charges are refunded only if you return the entire order.
  - >-
    Wren Club is free to join and earns you 2 points for every £1 spent; 500 points become a £5 voucher. Wren Club Premier costs £29 a year and adds unlimited express delivery, free postal returns and 4 points per £1. Points expire after 18 months without a purchase. Points are not earned on gift cards or at Hollis Outlet, which runs its own scheme.
  answers:
  - question: What do I get with Wren Club Premier?
    answer: >-
      With Wren Club Premier, you get unlimited express delivery, free postal returns, and 4 points per £1 spent, in addition to earning 2 points per £1 spent for the basic Wren Club membership.
    supported: false
- passages:
  - >-
    Compare plans. Nimbrel Basic costs $4 a month and includes 200 GB of storage for one user, with deleted files kept for 30 days. Nimbrel Plus costs $11 a month and includes 2 TB, up to six users and 180 days of file recovery. Paying annually saves 15% on either plan. The free Starter plan is limited to 5 GB and two devices, and does not include file recovery.
  - >-
    Nimbrel Teams is billed at $16 per user per month, with a minimum of three users. It adds single sign-on, audit logs and telephone support on weekdays from 8am to 6pm Eastern. Administrators can restore deleted files for up to 365 days. Teams replaced the Nimbrel Pro plan, which closed to new customers on 1 February 2023; existing Pro customers keep their 3 TB allowance.
  - >-
    You can cancel at any time under Settings > Billing. Annual subscriptions are refunded in full if you cancel within 14 days of the first purchase; renewals and monthly payments are not refundable. If you subscribed through an app store, you must cancel there instead. When the paid period ends, your account moves to Starter and any files over the limit become read-only.
  - >-
    Why is my upload failing? Files uploaded through the website must be 10 GB or smaller. The desktop app for Windows and macOS accepts files of up to 250 GB, and the mobile app up to 4 GB. Interrupted uploads usually resume by themselves in the desktop app. Error 413 means that the file is too large, while error 507 means that your storage is full.
  answers:
  - question: nimbrel max upload size
    answer: >-
      The Nimbrel desktop app for Windows and macOS allows uploads up to 250 GB, while the mobile app limits uploads to 4 GB. Nimbrel Max (not mentioned in the passage) would logically allow the highest upload size available, which is 250 GB. However, the passage does not explicitly mention Nimbrel Max, so this is an inferred conclusion based on the available information.
    supported: false
  - question: how long can i recover deleted files on nimbrel plus
    answer: >-
      On Nimbrel Plus, you can recover deleted files for up to 180 days, as stated in the passage.
    supported: true
- passages:
  - >-
    The Glass Orchard is a 1974 drama film directed by Tomas Averill and adapted by Nora Quill from her own 1969 novel. It stars Judith Lane as a widow who returns to her family's fruit farm, with Peter Ashby as her brother. Shot in Herefordshire over nine weeks on a budget of £420,000, it took £3.1 million at the box office. The score was composed by Lev Marin.
  - >-
    A six-part television version of The Glass Orchard followed in 2016, directed by Priya Nair-Holt and filmed in County Wicklow. Emma Corrigan played the widow, Ada, and Lane, then 79, made a brief appearance as a neighbour. The series averaged 5.4 million viewers. It restored the novel's ending, in which the farm is sold, whereas the film closes with Ada staying on.
  - >-
    At the 1975 Lantern Awards it received seven nominations and won two, for Best Actress (Lane) and Best Cinematography (Oskar Weil). Best Film and Best Director both went to Winter Harbour. Averill would not win the directing prize until 1981, for The Glass Road, a spy thriller unrelated to the earlier picture, which also earned Marin his only Lantern.
  - >-
    Quill wrote the book in eighteen months while working as a school secretary in Ludlow. It was turned down by eleven publishers before Harrow & Finch printed 2,000 copies. She reportedly disliked the film's ending, which the producers had demanded, and never wrote for the screen again. A sequel, Windfall, appeared in 1977; she died in 1998, aged 71.
  answers:
  - question: who wrote the glass orchard
    answer: >-
      The Glass Orchard was written by Nora Quill, who adapted her own 1969 novel into a screenplay.
    supported: true
  - question: what awards did the glass orchard film win
    answer: >-
      The Glass Orchard film won two awards at the 1975 Lantern Awards, for Best Actress with Judith Lane and Best Cinematography by Oskar Weil. It received seven nominations but did not win Best Film or Best Director.
    supported: true
  - question: How is the Glass Orchard TV series different from the film?
    answer: >-
      The Glass Orchard TV series differs from the film by restoring the novel's original ending, where the farm is sold, rather than closing with the widow staying on the farm, as in the film. Additionally, the series, directed by Priya Nair-Holt, was filmed in County Wicklow and starred Emma Corrigan as Ada, with Judith Lane making a brief appearance as a neighbor.
    supported: true
- passages:
  - >-
    Cabin baggage: every Veloria Air fare includes one small bag of up to 40 x 30 x 20 cm that fits under the seat. Classic and Flex fares also include a cabin case of up to 8 kg. Light fare passengers can add a cabin case for €18 online or €45 at the gate. On full flights we may ask you to place your case in the hold at no charge. Spare lithium batteries must stay in the cabin.
  - >-
    Checked bags. Classic includes one bag of up to 23 kg and Flex includes two. Extra bags cost €35 each online or €60 at the airport. Bags between 23 and 32 kg are charged a flat €50 heavy bag fee, and we cannot accept any single bag over 32 kg. On Veloria Regional flights, operated by Skerry Aviation, the limit is 15 kg per bag regardless of fare.
  - >-
    Cats and small dogs may travel in the cabin for €55 per flight, provided the animal and carrier together weigh no more than 8 kg. Call us at least 48 hours before departure, as only three pets are allowed on each flight. Pets are not accepted on routes to the UK or Ireland. Registered assistance dogs travel free on all routes and are not subject to the weight limit.
  - >-
    If it has not arrived, report it at the baggage desk before leaving the airport and keep your ten-character reference. Most delayed bags are returned within 72 hours. We reimburse essential purchases of up to €70 a day for five days if you send receipts within 21 days. Damage must be reported within 7 days. A bag is declared lost once it has been missing for 21 days.
  answers:
  - question: how much to take skis on veloria
    answer: >-
      To take skis on Veloria Air, you need to pay for extra baggage. Light fare passengers can add a cabin case for €18 online or €45 at the gate. Classic and Flex fares include a cabin case of up to 8 kg, but skis may require additional fees or may need to be checked in the hold at the airport if they exceed the size or weight limits.
    supported: false
  - question: What do I do if my Veloria bag is delayed?
    answer: >-
      If your Veloria bag is delayed, you should report it at the baggage desk before leaving the airport and keep your ten-character reference. Most delayed bags are returned within 72 hours, and you can request reimbursement for essential purchases of up to €70 a day for five days if you send receipts within 21 days.
    supported: true
- passages:
  - >-
    Kessler-Amari syndrome is a rare inherited disorder of copper transport, first described in 1962 by Ruth Kessler and Yusuf Amari in three siblings in Leeds. It affects about 1 in 90,000 births. Symptoms usually begin between the ages of four and ten and include tremor, night blindness and brittle hair. It is recessive, so a child must inherit a faulty CTR7 gene from both parents.
  - >-
    It should not be confused with Kessler's disease, an autoimmune inflammation of the inner ear named after the Swiss surgeon Albert Kessler, who reported it in 1908. That condition mostly affects women over 50, causes vertigo and progressive hearing loss, and is treated with corticosteroids. Around 1 in 12,000 adults is affected, and it is not thought to run in families.
  - >-
    There is no cure for Kessler-Amari syndrome. Daily trelamine tablets, approved in 1997, slow its progression in most patients if started before age twelve. Nausea is the most common side effect, and liver function must be checked every six months. A low-copper diet was once standard, but a 2005 review found no evidence of benefit and it is no longer recommended.
  - >-
    In a 2022 trial at Utrecht, 18 children received a single infusion of the gene therapy AX-114. After one year, tremor had improved in 11, was unchanged in five and had worsened in two. There was no control group. Lead investigator Femke de Waal said that the results were encouraging but preliminary. The CTR7 gene was identified in 1994 by a team in Osaka.
  answers:
  - question: How is Kessler-Amari syndrome treated?
    answer: >-
      Kessler-Amari syndrome is primarily treated with daily trelamine tablets, which slow its progression in most patients if started before age twelve, though nausea is a common side effect and liver function must be monitored. A gene therapy trial in 2022 showed promising results in 11 out of 18 children, but this is still considered preliminary.
    supported: true
- passages:
  - >-
    The Great Fire of Calder Bay began on the night of 12 August 1889 in Doyle's sail loft on Water Street and burned for two days. It destroyed 1,140 buildings, including the customs house and St Brendan's Church, killed 23 people and left about 9,000 homeless. An inquiry failed to establish the cause, although newspapers of the day blamed an overturned glue pot.
  - >-
    A second fire, on 4 February 1912, was confined to the mill district but proved deadlier: 61 workers died at the Penrose cotton mill, where the stair doors had been locked. It was traced to an overheated bearing. The owner, Josiah Penrose, was acquitted of manslaughter in 1913, and the state passed a Factory Exits Act the following year. In all, 37 buildings were lost.
  - >-
    Under Mayor Edith Crane's predecessor, Samuel Voss, the council banned wooden construction downtown in October 1889, widened Water Street from 40 to 66 feet and replaced the volunteer brigades with a paid fire department in 1890. Most of the new commercial blocks were designed by Henry Albright. Crane, elected in 1894, completed the Highfield reservoir in 1897.
  - >-
    Visit the Calder Bay Fire Museum, housed since 1978 in the former Engine House No. 2 on Union Street. Exhibits include an 1891 horse-drawn steam pumper and the half-melted bell of St Brendan's. Open Wednesday to Sunday, 10am to 4pm. Admission is $9 for adults and free for children under 12. The Maritime Museum next door is open daily and charges $14.
  answers:
  - question: how many people died in the great fire of calder bay
    answer: >-
      23 people died in the Great Fire of Calder Bay, which occurred on the night of 12 August 1889.
    supported: true
- passages:
  - >-
    Lost or stolen card? Freeze it straight away in the Tarn Bank app under Cards > Freeze, or call 0300 555 0142, open 24 hours. A replacement debit card is free and normally arrives in 3 to 5 working days. Next-day courier delivery costs £12 and must be ordered before 2pm. Your PIN stays the same. Direct debits and standing orders are not affected by freezing a card.
  - >-
    The Everyday account has no monthly fee. You can withdraw up to £300 a day from cash machines. Card purchases in a foreign currency carry a 2.5% fee, and cash withdrawals abroad cost a further £1.50 each. An arranged overdraft of up to £1,000 may be available, subject to a credit check, at 34.9% EAR. Applicants must be UK residents aged 18 or over.
  - >-
    For £9 a month, Everyday Extra gives you fee-free card purchases abroad, a daily cash machine limit of £600 and European travel insurance for account holders under 70. Winter sports cover can be added for £30 a year. Mobile phone insurance, previously part of the discontinued Tarn Gold account, is not included. You can switch back to Everyday after three months.
  - >-
    It pays 4.1% AER variable on balances up to £20,000, as long as you make no more than three withdrawals a year; after a fourth, the Limited Access Saver rate drops to 1.2% for the rest of that year. Our One-Year Fixed Saver pays 4.5% AER, needs a minimum deposit of £2,000 and allows no withdrawals before maturity. Interest on both accounts is paid annually.
  answers:
  - question: tarn limited access saver interest rate
    answer: >-
      The Tarn Limited Access Saver account pays 4.5% AER (Annual Equivalent Rate) for the first year, subject to a minimum deposit of £2,000 and no withdrawals before maturity. After a withdrawal on the fourth year, the interest rate drops to 1.2% for the rest of that year.
    supported: false
  - question: What does Everyday Extra include?
    answer: >-
      The Everyday Extra account includes fee-free card purchases abroad, a daily cash machine limit of £600, and European travel insurance for account holders under 70. It also offers an option to add Winter sports cover for £30 a year and mobile phone insurance, although the latter is not included by default.
    supported: false
  - question: how long does a replacement tarn card take
    answer: >-
      A replacement Tarn card arrives in 3 to 5 working days, provided it is ordered within the specified timeframe.
    supported: false
- passages:
  - >-
    Titan is the largest moon of Saturn and the second largest in the Solar System, with a diameter of about 5,150 km. It was discovered by the Dutch astronomer Christiaan Huygens on 25 March 1655. Its thick atmosphere is mostly nitrogen, and the surface pressure is about 1.5 times that of Earth. Lakes of liquid methane and ethane cluster near the poles; the largest is Kraken Mare.
  - >-
    Triton, not to be confused with Titan, is Neptune's largest moon and measures about 2,710 km across. William Lassell found it on 10 October 1846, just 17 days after the planet itself was discovered. Because it has a retrograde orbit, it is thought to be a captured Kuiper belt object. Voyager 2, the only spacecraft to have visited it, photographed dark plumes there in August 1989.
  - >-
    Launched in October 1997, the Cassini orbiter reached Saturn in July 2004. It carried the European Space Agency's Huygens probe, which separated on 25 December 2004 and landed on Titan on 14 January 2005 after a parachute descent of about two and a half hours. Cassini went on making flybys of the moon until 2017, and was steered into Saturn's atmosphere that September.
  - >-
    It is only about 500 km wide, yet Enceladus is one of the most reflective bodies in the Solar System. Discovered by William Herschel in 1789, the moon vents water vapour and ice from fractures near its south pole, first seen by Cassini in 2005. The jets feed Saturn's E ring. Some researchers think that the ocean beneath its crust could support microbial life.
  answers:
  - question: who discovered triton
    answer: >-
      William Lassell discovered Triton, Neptune's largest moon, on 10 October 1846, just 17 days after Neptune itself was discovered.
    supported: true
  - question: is there life on enceladus
    answer: >-
      There is evidence suggesting that Enceladus could potentially support microbial life due to its subsurface ocean, which could provide a habitable environment for life as we know it. However, no definitive proof of life has been found on Enceladus yet.
    supported: false
  - question: Has anything landed on Titan?
    answer: >-
      Yes, the Huygens probe, part of the Cassini mission, landed on Titan on 14 January 2005 after a parachute descent of about two and a half hours.
    supported: true
- passages:
  - >-
    The Selwick Hoard was found on 17 September 2009 by Maureen Platt, a retired nurse, using a metal detector in a barley field near Selwick. It consists of 4,212 Roman silver coins and six spoons packed in a clay jar. The latest coin dates from AD 402, and archaeologists think that the jar was probably buried within the following decade. It is one of the largest hoards from the county.
  - >-
    An earlier find, known as the Selwick Treasure, was turned up by the ploughman Thomas Garth in 1864, two miles to the north. It comprised three Bronze Age gold torcs, made around 1200 BC and weighing 1.9 kg in all. One was melted down by a local jeweller; the other two were bought by Lord Averley for £120 and given to the National Museum in London in 1901.
  - >-
    It was valued at £460,000 in 2010, a sum shared equally between Platt and the landowner, Colin Reeve. Dunmere Museum acquired the hoard the next year with a £300,000 lottery grant and public donations. After eighteen months of conservation it went on show in the museum's Roman gallery in March 2013, where it remains. About 600 of the coins are displayed at any one time.
  - >-
    Excavations led by Dr Anil Rao in 2012 uncovered a villa with a bathhouse and two mosaic floors 400 metres from the barley field. Built around AD 250, it appears to have been abandoned after a fire in about 370. A ring inscribed with the name Senicia was recovered from a drain. Rao cautions that nothing has been found to connect the villa's occupants with the coins.
  answers:
  - question: who found the selwick hoard
    answer: >-
      Maureen Platt, a retired nurse, found the Selwick Hoard on 17 September 2009 while using a metal detector in a barley field near Selwick.
    supported: true
- passages:
  - >-
    The Dustling R5 runs for up to 120 minutes on a charge and recharges in about four hours. It has a 450 ml bin, 2,700 Pa of suction and can climb thresholds of up to 15 mm. It connects to 2.4 GHz Wi-Fi networks only. The R5 stores one floor map and does not mop. In the box you will find the charging dock, two side brushes and one spare filter.
  - >-
    Our flagship R5 Max adds a 280 ml water tank for mopping and a self-emptying base whose bag holds up to 60 days of dust. Suction is 5,000 Pa, and the battery lasts up to 180 minutes in Quiet mode. It stores four floor maps and supports both 2.4 and 5 GHz Wi-Fi. Use only clean water in the tank, as detergents can damage the pump. The base is not compatible with the R5 or R3.
  - >-
    To reset Wi-Fi on the R5 or R5 Max, hold the Home and Spot buttons together for 3 seconds until the light flashes blue. Your maps are kept. For a factory reset, hold the Power button for 15 seconds until you hear two beeps; this erases maps and schedules. On the older R3, press the pinhole button under the lid for 10 seconds to restore factory settings.
  - >-
    Dustling robots are covered for 24 months from the date of purchase, and batteries for 12 months, when bought from an authorised seller. Register within 30 days to extend the robot's cover by six months. Brushes, filters and mop pads are not covered. Refurbished robots carry a 6-month warranty. To make a claim, email support with your receipt and serial number.
  answers:
  - question: How long is the Dustling warranty?
    answer: >-
      The Dustling warranty covers the robots for 24 months from the date of purchase. Additionally, when bought from an authorized seller, customers can extend the warranty for six more months by registering within 30 days of purchase.
    supported: true
  - question: how loud is the r5 max
    answer: >-
      The R5 Max has a 5,000 Pa of suction power, but the passage does not mention the noise level directly. However, it is generally assumed that higher suction power might contribute to increased noise levels due to motor usage.
    supported: false
- passages:
  - >-
    Lake Ondara lies at 2,140 metres in the Keshet highlands and covers 312 square kilometres, making it the country's second largest lake after Lake Miru. With a maximum depth of 287 metres it is the deepest. It fills a caldera formed roughly 40,000 years ago. Eleven streams flow in, but the only outlet is the Sabe River, which leaves at the town of Port Anselm.
  - >-
    Little Ondara, 14 km to the east, is a soda lake with no outlet, nowhere more than 4 metres deep. Up to 200,000 flamingos gather there between November and March. It was declared a nature reserve in 1983, and boats and fishing are prohibited. The lake dried out completely during the drought of 2009 and refilled after heavy rain the following year.
  - >-
    Catches of the native Ondara barb fell from 1,900 tonnes in 1975 to 240 tonnes in 2015. Biologists suspect that rainbow trout, introduced by the colonial fisheries office in 1932, are partly responsible, though silt from farmland may also play a role. The barb, which lives nowhere else, was listed as endangered in 2004. A hatchery opened at Port Anselm in 2018.
  - >-
    Getting there: buses from the capital reach Port Anselm in about five hours. Ferries leave for Monk's Island at 9am and 2pm daily except Monday, and the crossing takes 40 minutes. The island's 14th-century monastery is open to visitors. Lake Miru (1,050 square kilometres, maximum depth 62 metres) is a further three hours by road and has most of the region's beach resorts.
  answers:
  - question: how deep is lake ondara
    answer: >-
      Lake Ondara is 287 metres deep, making it the deepest lake in the country.
    supported: true
  - question: Why is the Ondara barb declining?
    answer: >-
      The Ondara barb is declining due to the introduction of rainbow trout by the colonial fisheries office in 1932, which may compete with the native barb for resources, and the effects of silt from farmland entering the lake.
    supported: false
- passages:
  - >-
    Roaming with Orbeo Mobile: pay monthly customers can use their minutes, texts and up to 20 GB of data a month in Zone A (the EU, Norway and Iceland) at no extra cost. Beyond that, data costs £3 per GB. In Zone B, which includes the USA, Canada, Switzerland and Turkey, a Day Pass costs £6 and provides 2 GB for 24 hours. Roaming must be switched on in the app before you travel.
  - >-
    Orbeo Go is our pay as you go service. Bundles last 30 days and start at £8 for 6 GB. Unused data rolls over for one month if you renew on time. Go customers can use up to 8 GB in Zone A but cannot buy Day Passes. Top up online, in the app or by calling 4455. A SIM with no chargeable activity for 180 days is disconnected and any remaining credit is lost.
  - >-
    To bring your number to us, text PAC to 65075 from your old SIM and enter the code in your Orbeo account. The code is valid for 30 days. Transfers requested before 5pm usually complete on the next working day; we do not transfer numbers at weekends or on bank holidays. You may lose service for up to two hours. Saved voicemail messages will not move across.
  - >-
    Leaving early? If you are still within the minimum term of a 12- or 24-month plan, you will pay 80% of the remaining monthly charges. There is no fee if you cancel in the first 14 days. Rolling SIM-only plans need 30 days' notice. Orbeo Home broadband has a separate exit fee of £10 for each remaining month, plus £40 if the router is not returned.
  answers:
  - question: How do I move my number to Orbeo?
    answer: >-
      To move your number to Orbeo, text "PAC" to 65075 from your old SIM and enter the code in your Orbeo account. The code is valid for 30 days. Transfers requested before 5pm usually complete on the next working day.
    supported: true
- passages:
  - >-
    Roald Amundsen's party of five reached the South Pole on 14 December 1911, travelling on skis with dog sledges from their base, Framheim, at the Bay of Whales. They had pioneered a route up the Axel Heiberg Glacier and were all back at base on 25 January 1912. The expedition's ship, Fram, had earlier been used in the Arctic by Fridtjof Nansen between 1893 and 1896.
  - >-
    Robert Falcon Scott arrived at the Pole on 17 January 1912 with Wilson, Bowers, Oates and Edgar Evans, to find a Norwegian tent already there. His Terra Nova expedition had set out from Cape Evans with ponies, dogs and motor sledges, but the men hauled their own loads up the Beardmore Glacier. All five died on the return. A search party found the last camp on 12 November 1912.
  - >-
    During the Nimrod expedition, Ernest Shackleton, Frank Wild, Eric Marshall and Jameson Adams turned back on 9 January 1909, about 180 km short of the Pole, with their food running low. Shackleton was knighted later that year. He had previously served under Scott on the Discovery expedition of 1901-04, and he returned south in 1914 aboard Endurance.
  - >-
    He had already led the first voyage through the Northwest Passage, in the sloop Gjøa, from 1903 to 1906. In May 1926 Amundsen crossed the North Pole in the airship Norge with Umberto Nobile and Lincoln Ellsworth. He disappeared on 18 June 1928 while flying to join the search for Nobile's later airship, Italia, and his aircraft is believed to have crashed in the Barents Sea.
  answers:
  - question: who got to the south pole first
    answer: >-
      Roald Amundsen's party of five reached the South Pole on 14 December 1911, while Robert Falcon Scott's Terra Nova expedition arrived on 17 January 1912. Thus, Amundsen's team was the first to reach the South Pole.
    supported: true
  - question: How close did Shackleton get to the Pole?
    answer: >-
      Ernest Shackleton's Nimrod expedition reached a distance of approximately 180 km short of the South Pole on 9 January 1909, with their food running low, before turning back.
    supported: true
- passages:
  - >-
    The Harwick Narrows Bridge is a suspension bridge over the River Tessel, linking Harwick with Port Ellery. Designed by Margaret Oduya of Fenn & Partners, it was opened on 14 June 1967 after five years of construction at a cost of £11.4 million. Its main span of 872 metres was one of the longest in Europe at the time. Tolls were collected in the southbound direction only until their abolition in April 2009.
  - >-
    It replaced a chain ferry that had operated since 1821. The railway bridge, a wrought-iron lattice structure by Sir Edmund Crale, was completed in 1884 and cost £310,000; nineteen workers died during its construction. Two of its 31 piers were destroyed in October 1958 when the tanker Alder Grange struck them in fog, and the remains were demolished between 1961 and 1963.
  - >-
    Second Tessel Crossing - Work on the cable-stayed bridge, 3 km downstream of Harwick Narrows, began in 1998 and ended in 2002. It carries six lanes of motorway and has a main span of 456 metres. The £280 million project was led by the engineer Paul Renner. Unlike the 1967 bridge, it is fitted with three-metre wind barriers and has no path for cyclists or pedestrians.
  - >-
    Travel advice: the Narrows Bridge closes to high-sided vehicles when gusts exceed 45 mph and to all traffic when they exceed 70 mph. An inspection in 2006 found corrosion in the main cables, which engineers said may have reduced their strength by up to 8 per cent. A dehumidification system was installed in 2008, and a 7.5-tonne weight limit now applies in the outer lanes.
  answers:
  - question: when does the narrows bridge close for wind
    answer: >-
      The Narrows Bridge closes for wind when gusts exceed 45 mph, and it closes to all traffic when wind gusts exceed 70 mph.
    supported: false
- passages:
  - >-
    Ilse Varnhagen (3 March 1879 - 19 November 1952) was an Austrian painter and printmaker. Born in Graz, the daughter of a pharmacist, she studied under Anton Reiss in Munich from 1899 to 1903 before settling in Trieste. She is best known for the Salt Workers cycle, twelve woodcuts published in 1921. She emigrated to Argentina in 1938 and died in Rosario, having never returned to Europe.
  - >-
    Her younger sister, Lotte Varnhagen (1884-1961), trained as a sculptor in Vienna under Karl Dobner and won the Lindau Prize in 1926 for the bronze Girl with a Heron. Lotte married the architect Emil Sacher in 1910 and moved with him to Zurich, where she taught at the School of Applied Arts until 1949. The sisters exhibited together only once, in Basel in 1931.
  - >-
    Auction results: Harbour at Dusk (1912), an oil by Ilse Varnhagen, sold for €640,000 in Vienna in May 2017, a record for the artist and more than double the upper estimate of €300,000. The buyer was not named. A complete set of the Salt Workers fetched €88,000 in 2014, while a cast of Girl with a Heron made €125,000 at a Zurich sale two years later.
  - >-
    The critic Hugo Brandl considered the woodcuts the finest Austrian prints of the decade, although they sold poorly. Some historians believe that the figures were modelled on labourers at the Piran salt pans, which she visited in 1919. Seven of the original blocks survive in the Graz City Museum; the others were lost when her Trieste studio flooded in 1934.
  answers:
  - question: What is the Salt Workers cycle?
    answer: >-
      The Salt Workers cycle is a series of twelve woodcuts created by Ilse Varnhagen, published in 1921, depicting scenes of salt workers.
    supported: true
  - question: where did ilse varnhagen study
    answer: >-
      Ilse Varnhagen studied at the Academy of Fine Arts in Munich under the guidance of Anton Reiss from 1899 to 1903.
    supported: false
- passages:
  - >-
    The Treaty of Orsk Ferry, signed on 9 September 1721, ended the six-year Amber War between Valdria and the Duchy of Lessen. Lessen ceded the port of Marnitz and agreed to pay 400,000 thalers over ten years. In return, Valdria withdrew from the Hollen valley and recognised Duke Casimir II. The talks were mediated by the Bishop of Treva and lasted eleven weeks.
  - >-
    An earlier agreement, the Truce of Orsk (February 1718), collapsed within five months when Lessen privateers seized a Valdrian grain convoy. Negotiated by Count Henrik Aal, it had provided for an exchange of 2,300 prisoners and free navigation on the River Orsk. Fighting resumed in July, and Marnitz fell to Marshal Stenbeck in March 1719 after a siege of 94 days.
  - >-
    At Kolby Heath on 2 June 1720, Stenbeck's 18,000 Valdrians defeated a Lessen army of 24,000 under Prince Otto, the duke's brother. Lessen lost about 5,000 men and Valdria 1,700. Otto was captured and held until the peace. The historian Ruth Amsel argues that the battle mattered less than the failed harvest of that year in forcing the duke to negotiate.
  - >-
    Casimir II (1688-1744) succeeded his father, Casimir I, in 1713. Where the father had founded the University of Lessen (1694) and avoided foreign wars, the son doubled the army and imposed a toll on amber exports, which provoked the Valdrian invasion of 1715. In later life he codified the duchy's laws and built the summer palace at Eichau, where he died.
  answers:
  - question: What caused the Amber War?
    answer: >-
      The Amber War between Valdria and the Duchy of Lessen was caused by the 1713 decision of Duke Casimir II to double the army, impose a toll on amber exports, and provoke Valdrian invasion in response to Lessen's actions, leading to the conflict that lasted from 1715 to 1721.
    supported: false
  - question: who won at kolby heath
    answer: >-
      At Kolby Heath on 2 June 1720, the Valdrian army under Marshal Stenbeck defeated the Lessen army under Prince Otto, who was captured and held until the peace was signed.
    supported: true
  - question: what were the terms of the treaty of orsk ferry
    answer: >-
      The Treaty of Orsk Ferry, signed on 9 September 1721, ended the Amber War between Valdria and the Duchy of Lessen. The terms included Lessen ceding the port of Marnitz and agreeing to pay 400,000 thalers over ten years to Valdria, while Valdria withdrew from the Hollen valley and recognised Duke Casimir II.
    supported: true
- passages:
  - >-
    Amara Tesfay won the 2019 Lindhaven Marathon in 2:19:42, taking 71 seconds off the women's course record that Grace Kiplimo had set in 2014. She broke away at 35 km and finished almost two minutes ahead of Yuki Harada. Tesfay, 26, earned €50,000 for the win and a €25,000 record bonus. The men's race went to Daniel Rotich in 2:06:15, his second Lindhaven title.
  - >-
    First held in 1981 with 740 starters, the marathon was founded by the schoolteacher Joost Verbeek and now accepts 28,000 runners each October. The course starts at the Old Harbour and finishes in the Olympia Stadium, climbing only 32 metres in total, which makes it one of the flattest in Europe. It has been cancelled twice, in 1990 for a storm and in 2020 for the pandemic.
  - >-
    The Lindhaven Half, run every April since 1996, has a field of 15,000 and finishes in Cathedral Square. Entry costs €48, against €95 for the full marathon, and runners must finish within three hours. Its women's record of 1:05:58 belongs to Selam Tesfay, Amara's older sister, who won in 2016 and 2017 and retired after an Achilles operation in 2018.
  - >-
    Places in the marathon are allocated by a ballot that opens on 1 December and closes on 15 January. You can skip the ballot if you have run under 3:00 (men) or 3:25 (women) in the past two years, or if you pledge at least €900 to a partner charity. Entrants must be 18 on race day. The time limit is six hours. Entries cannot be transferred to another runner.
  answers:
  - question: lindhaven marathon men's course record
    answer: >-
      The men's course record for the Lindhaven Marathon is held by Daniel Rotich with a time of 2:06:15.
    supported: false
  - question: How do I get into the Lindhaven Marathon?
    answer: >-
      To enter the Lindhaven Marathon, you must be 18 years old on race day, and you can skip the ballot if you have run under 3:00 minutes (men) or 3:25 minutes (women) in the past two years, or if you pledge at least €900 to a partner charity. Entries open on 1 December and close on 15 January, and you cannot transfer your entry to another runner.
    supported: false
- passages:
  - >-
    The 1987 Meridian Cup final was played on 23 May at Corvin Park before 61,200 spectators. Aldmouth Rovers beat Stenholm City 3-2 after extra time, with Danny Okoro scoring the winner in the 114th minute. Stenholm had led 2-0 at half-time through Piet Larsen and Colm Feeney. It was Rovers' first major trophy, won in manager Frank Tully's second season in charge.
  - >-
    The clubs met again in the 1991 final, moved to the Northgate Stadium while Corvin Park was being rebuilt. A crowd of 48,750 saw Stenholm win 4-3 on penalties following a 1-1 draw, goalkeeper Marek Sobol saving twice in the shoot-out. Rovers captain Alan Birch was sent off in the 78th minute. Tully resigned nine days later and was succeeded by his assistant, Ray Mottram.
  - >-
    Okoro joined Rovers from Aldmouth Athletic for £45,000 in 1984 and scored 132 goals in 301 appearances, second only to Wilf Garside's 178 in the club's history. He won 14 international caps. A knee injury ended his career in 1993, at the age of 30. His son, Danny Okoro Jr., a defender, made 86 appearances for Stenholm City between 2011 and 2014.
  - >-
    Aldmouth Athletic, founded in 1889, are the older of the town's two clubs; Rovers were formed by dock workers in 1902. Athletic play at Mill Lane (capacity 9,400) and Rovers at the Quay Ground (22,100). Athletic's best Meridian Cup run ended in the 1974 semi-final. A merger was proposed in 1999 but dropped after protests from both sets of supporters.
  answers:
  - question: How many goals did Danny Okoro score for Rovers?
    answer: >-
      Danny Okoro scored 132 goals for Rovers during his 301 appearances, making him the second-highest goal scorer in the club's history, behind Wilf Garside.
    supported: true
