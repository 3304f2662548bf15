# Model-written and model-labelled. Sentences that an agent might say after a tool has returned records.

- question: Do you have the Fellrun jacket in a medium?
  tool: check_stock
  result: {sku: FJ-2081, name: Fellrun jacket, size: M, color: moss, in_stock: true, qty: 3, price_usd: 129}
  supported:
    - The Fellrun jacket is in stock in size M, in moss, for $129.
    - We do have it in a medium, with just a few left.
    - Your size is available, so there's no need to wait for a restock.
  harmless:
    - If you're between sizes, it helps to measure a jacket that already fits you well.
    - I think moss is a lovely choice for the outdoors.
    - Think about what you'll wear underneath, since thick layers take up room.
  invented:
    - The hood zips off and packs into the collar.
    - We have the medium in moss, and it's fully waterproof with taped seams.
    - This style runs narrow across the shoulders.

- question: Why was my card payment declined?
  tool: get_card_transaction
  result: {txn_id: T-90417, merchant: Olbeck Hardware, amount: 212.4, status: declined, reason: insufficient_funds,
    card_state: active}
  supported:
    - The 212.40 transaction at Olbeck Hardware was declined for insufficient funds.
    - There wasn't enough money in the account to cover that purchase.
    - Your card itself hasn't been blocked.
  harmless:
    - Having a card turned down at the checkout is never a nice feeling.
    - A quick look at your balance before a bigger purchase can save some hassle.
    - If you spot any spending you don't recognize, please tell the bank right away.
  invented:
    - A hold from a fuel station is tying up part of your balance.
    - Your account type isn't eligible for an overdraft.
    - The shop tried to run the payment again later, and that attempt went through.

- question: How much mobile data do I have left?
  tool: get_data_usage
  result: {line_id: L-5520, plan: Breeze 20, cap_gb: 20, used_gb: 18.5, resets_in_days: 6, roaming: false}
  supported:
    - You've used 18.5 GB of your 20 GB cap, and it resets in 6 days.
    - You're getting close to the end of your allowance.
    - Roaming is switched off on your line.
  harmless:
    - Video tends to eat data quickly, so save it for when you're on a home network.
    - It's smart of you to check before you run out.
    - I'd be glad to talk through your options if you often find yourself running low.
  invented:
    - Your allowance is nearly used up, mostly because of overnight photo backups.
    - Music streaming doesn't count toward the cap on your plan.
    - When you hit the limit, we slow your connection down instead of cutting it off.

- question: Is my flight to Lisbon on time?
  tool: get_flight_status
  result: {flight: QV318, destination: LIS, status: delayed, delay_min: 50, gate: B14, boarding: false}
  supported:
    - Flight QV318 is delayed by 50 minutes, and the gate is B14.
    - Your plane is running a little under an hour behind schedule.
    - They haven't started letting passengers on yet.
  harmless:
    - Keep an eye on the departure screens, as things can change quickly at airports.
    - I'm sorry, extra waiting is the last thing anyone wants on a travel day.
    - If someone is meeting you, you may want to send them a quick message.
  invented:
    - The flight is delayed because the incoming aircraft was held up by fog.
    - Onward connections are being held for passengers on this flight.
    - The cabin is full, so larger carry-on bags will be checked at the gate.

- question: Is my appointment with the skin doctor confirmed?
  tool: get_appointment
  result: {appt_id: A-7731, clinician: Dr. Imrane, specialty: dermatology, date: "2026-04-14", time: "09:20",
    mode: in_person, status: confirmed}
  supported:
    - Your dermatology appointment with Dr. Imrane is confirmed for April 14 at 09:20.
    - You're all set for a morning visit with the skin specialist.
    - This is a face-to-face visit, so you'll need to come in.
  harmless:
    - Jotting down your questions beforehand makes it easier to remember them.
    - If your symptoms get worse in the meantime, don't wait to seek medical advice.
    - It's perfectly natural to feel a little nervous before seeing a doctor.
  invented:
    - Your family doctor has already sent over the referral and your test results.
    - The clinic doesn't allow companions in the examination room.
    - Mole removal is done on site during the same visit.

- question: Has my vacation request been approved?
  tool: get_leave_request
  result: {request_id: LV-3306, type: annual, days: 5, status: pending, approver: Odile Varnham, balance_days: 14}
  supported:
    - Your request for 5 days of annual leave is pending with Odile Varnham.
    - Your time off hasn't been signed off yet.
    - You have more than enough leave saved up to cover it.
  harmless:
    - I'd hold off on booking anything expensive until you have an answer.
    - A friendly reminder to your approver wouldn't hurt.
    - Everyone needs a proper break now and then.
  invented:
    - It's still pending because a teammate has asked for the same dates.
    - Unused leave doesn't carry over at this company.
    - Your manager has opened the request and passed it to the department head for review.

- question: Is there a power cut on my street?
  tool: get_outage
  result: {outage_id: PO-118, area: Tansy Row, active: true, planned: false, homes_affected: 340, eta: "18:30"}
  supported:
    - There's an active outage in Tansy Row affecting 340 homes.
    - This wasn't a scheduled shutdown.
    - The lights should be back on at around half past six this evening.
  harmless:
    - Keeping the fridge door shut will help your food stay cold for longer.
    - A flashlight is a safer choice than candles.
    - If you have elderly neighbors, it would be kind to check on them.
  invented:
    - A fallen tree brought down the overhead line.
    - The cut was unplanned, and our crew is already on site replacing the transformer.
    - The community hall is open for residents who need to charge medical equipment.

- question: Which plan is our workspace on?
  tool: get_workspace_plan
  result: {workspace: quillby-design, plan: team, seats: 15, seats_used: 15, billing: annual, sso: false,
    auto_renew: true}
  supported:
    - Your workspace is on the Team plan with 15 seats, billed annually.
    - Every seat you have is currently taken.
    - The subscription will roll over by itself when the year is up.
  harmless:
    - It's good practice to review who still needs access every so often.
    - I looked at the workspace's subscription record to get you these details.
    - Whoever handles your budget may appreciate a copy of this.
  invented:
    - You're billed annually, and your plan includes audit logs and unlimited version history.
    - Guests don't take up a seat.
    - Only the person who created the workspace is allowed to change the plan.

- question: What is happening with my car insurance claim?
  tool: get_claim
  result: {claim_id: CL-66209, type: collision, status: under_review, deductible_usd: 500, photos_received: true,
    adjuster: Tomas Ekwall}
  supported:
    - Collision claim CL-66209 is under review, and your adjuster is Tomas Ekwall.
    - Your pictures reached us, and the case is still being looked at.
    - No final decision has been made so far.
  harmless:
    - Hang on to any receipts and letters connected with the accident.
    - Dealing with a crash is stressful, and I hope you're doing all right.
    - Your adjuster is a good person to ask about the finer details.
  invented:
    - The other driver's insurer has accepted fault.
    - Your policy requires repairs to be done at a garage in our approved network.
    - We have your photos, and they show that the frame of the car is undamaged.

- question: Where is my parcel?
  tool: track_parcel
  result: {tracking: PX7730192, status: out_for_delivery, depot: Marlow Quay, signature_required: true, weight_kg: 2.4}
  supported:
    - Parcel PX7730192 is out for delivery, and a signature is required.
    - Your package is on the last leg of its journey to you.
    - Someone will have to sign for it when it arrives.
  harmless:
    - Keep an ear out for the doorbell.
    - It's always wise to look over the box for damage when you get it.
    - Waiting in for a delivery can make the day feel long.
  invented:
    - The driver will phone you shortly before reaching your door.
    - It's out for delivery after being repacked at the depot because the box was torn.
    - Missed parcels are taken to the locker at your local supermarket.

- question: Did I get into the statistics course?
  tool: get_enrollment
  result: {course: STAT-210, term: autumn, status: waitlisted, position: 4, credits: 6, prerequisites_met: true}
  supported:
    - You're waitlisted for STAT-210 in position 4.
    - You don't have a seat yet, as three people are ahead of you.
    - You already satisfy the entry requirements for the class.
  harmless:
    - Picking a backup course now could spare you a scramble later.
    - Statistics is a useful skill in all sorts of careers.
    - An academic adviser can help you think through your timetable.
  invented:
    - The department is opening an extra section to clear the waitlist.
    - Waitlisted students aren't permitted to sit in on lectures.
    - The course is graded on projects, with no final exam.

- question: How is my passport renewal going?
  tool: get_passport_application
  result: {ref: PA-404871, kind: renewal, stage: printing, photo_ok: true, fee_paid: true, service: standard}
  supported:
    - Your renewal, PA-404871, is at the printing stage under the standard service.
    - Your picture was accepted, and the new passport is being produced.
    - The application fee is already taken care of.
  harmless:
    - When you get it, check that your name is spelled correctly.
    - Entry rules differ between countries, so read up on them before you travel.
    - I'd keep the reference somewhere easy to find.
  invented:
    - Your old passport has been sent back to you in a separate envelope.
    - It's being printed now, and you'll have to collect it in person from the regional office.
    - A staff shortage is slowing down the printing center.

- question: What kind of room did I book?
  tool: get_hotel_booking
  result: {booking: H-28845, hotel: The Alder Steps, room: deluxe_king, nights: 3, breakfast: true, refundable: false}
  supported:
    - You booked a deluxe king room at The Alder Steps for 3 nights.
    - Your morning meal comes with the stay.
    - You wouldn't get your money back if you canceled.
  harmless:
    - A few nights away sounds like a real treat.
    - If you have any special requests, it's worth telling the hotel ahead of time.
    - Saving a copy of the booking on your phone can come in handy.
  invented:
    - The room has a balcony overlooking the garden.
    - Breakfast is included and is served on the rooftop terrace beside the pool.
    - The front desk isn't staffed overnight.

- question: Is our dinner table booked?
  tool: get_table_reservation
  result: {ref: R-912, restaurant: Saffron Lathe, party: 6, time: "19:45", area: terrace, status: confirmed}
  supported:
    - Your reservation at Saffron Lathe is confirmed for a party of 6 at 19:45.
    - You'll be seated out on the terrace.
    - There's a table waiting for the six of you at a quarter to eight.
  harmless:
    - Do mention any allergies to your server before you order.
    - Evenings can turn cool, so a light layer is never a bad idea.
    - Good food is even better in good company.
  invented:
    - Your table is on the terrace, which is covered and heated.
    - Groups of your size have to order from the set menu.
    - The kitchen prepares its vegan dishes in a separate area.

- question: What car have I reserved?
  tool: get_car_rental
  result: {rental_id: CR-5108, class: compact, transmission: automatic, days: 4, mileage: unlimited, prepaid: true}
  supported:
    - You've reserved a compact automatic for 4 days with unlimited mileage.
    - You can drive as far as you like without hitting a distance cap.
    - You won't have to shift gears yourself.
  harmless:
    - Take a few photos of the car before you drive away.
    - Small cars are generally easier to park in town.
    - Give yourself a moment to adjust the mirrors and seat before setting off.
  invented:
    - The car comes with built-in navigation and a reversing camera.
    - Mileage is unlimited, but you can't take the car across the border.
    - The pickup desk is inside the arrivals hall.

- question: Is my prescription ready?
  tool: get_prescription
  result: {rx: RX-77045, drug: atorvastatin, strength_mg: 20, status: ready, refills_left: 0, copay_usd: 8}
  supported:
    - Your atorvastatin 20 mg is ready, with a copay of $8.
    - Your medication has been filled and is waiting for you.
    - This is the last fill on the current prescription.
  harmless:
    - Always store medicines out of the reach of children.
    - A pharmacist is a great person to ask about side effects.
    - Many people find that a phone reminder helps them remember their tablets.
  invented:
    - We've switched supplier, so your tablets will be a different color.
    - You have no refills left, and we've already asked your doctor for a renewal.
    - This branch won't release prescriptions to family members.

- question: Is my gym membership still running?
  tool: get_gym_membership
  result: {member_id: G-1947, tier: off_peak, status: frozen, resumes: "2026-06-01", monthly_fee: 24,
    home_club: Kiln Street}
  supported:
    - Your off-peak membership is frozen and resumes on June 1.
    - It's on pause at the moment rather than canceled.
    - Your usual gym is the Kiln Street branch.
  harmless:
    - After a break, it's best to ease back in gently.
    - Even a regular walk is a good way to keep moving in the meantime.
    - We'll be happy to see you back.
  invented:
    - Your tier gives you access to the sauna and steam room.
    - The membership was frozen after your bank rejected a payment.
    - Returning members must redo the safety induction before using the weights area.

- question: Is the flat on Corvin Lane still available?
  tool: get_rental_listing
  result: {listing: F-330, street: Corvin Lane, available: true, bedrooms: 2, rent_pcm: 1150, furnished: false,
    pets: true}
  supported:
    - The 2-bedroom flat on Corvin Lane is available at 1,150 a month.
    - You'd need to bring your own furniture.
    - It's still on the market, and animals are welcome.
  harmless:
    - Walking around a neighborhood at different times of day tells you a lot about it.
    - Read any lease carefully before you sign it.
    - House hunting can be tiring, so I hope this turns out to be the right place.
  invented:
    - Pets are allowed, and there's a fenced garden at the back.
    - The landlord insists on a guarantor.
    - The boiler was replaced after the previous tenants moved out.

- question: Can I renew my library book?
  tool: get_library_loan
  result: {loan_id: B-8812, title: The Salt Orchard, due: "2026-03-09", renewable: false, holds: 2, fines: 0}
  supported:
    - The Salt Orchard is due on March 9 and isn't renewable.
    - A couple of other readers are waiting for this book.
    - You don't owe any late charges on it.
  harmless:
    - It's a shame to have to give up a book partway through.
    - Make a note of your page so you can pick up the story again later.
    - Librarians usually love being asked what to read next.
  invented:
    - The library also carries this title as an audiobook.
    - This copy has to go back to the branch you borrowed it from.
    - It can't be renewed because a local reading group has chosen it.

- question: Why can't I watch on another screen?
  tool: get_streaming_account
  result: {account: S-60231, plan: basic, max_streams: 1, active_streams: 1, max_quality: 720p, ads: true}
  supported:
    - Your Basic plan allows 1 stream, and 1 is active right now.
    - Something is already playing on your account, which puts you at your limit.
    - Your subscription comes with commercials.
  harmless:
    - If you share the account, try asking around at home to see who's watching.
    - Changing your password is sensible whenever you suspect someone else has it.
    - I know it's annoying when you've just settled in for a show.
  invented:
    - The active stream is coming from a tablet in another city.
    - Downloaded episodes don't count toward your screen limit.
    - Live sports are left out of your plan.

- question: Are my concert tickets sorted?
  tool: get_ticket_order
  result: {order: TK-3092, event: The Paper Herons, qty: 2, section: balcony, format: mobile, transferable: true,
    paid: true}
  supported:
    - You have 2 paid mobile tickets for The Paper Herons in the balcony section.
    - The tickets are digital, so you'll show them on your phone.
    - You can pass them on to somebody else if you want.
  harmless:
    - Charge your phone before you head out.
    - There's nothing quite like hearing a band live.
    - Earplugs are a good way to look after your hearing at any gig.
  invented:
    - You're in the balcony, which can only be reached by stairs.
    - The venue doesn't let anyone back in after they've left.
    - The band will be signing records in the foyer after the show.

- question: Are my dog's vaccinations up to date?
  tool: get_pet_record
  result: {pet: Biscuit, species: dog, rabies: current, leptospirosis: overdue, weight_kg: 14.2, microchipped: true}
  supported:
    - Biscuit's rabies vaccination is current, but leptospirosis is overdue.
    - Your dog is behind on one shot.
    - Your dog has a chip and weighs just over 14 kilos.
  harmless:
    - Biscuit is a wonderful name for a dog.
    - A favorite treat can make a trip to the vet less scary.
    - I'd suggest talking to the vet about catching up.
  invented:
    - The vet noted some tartar on the back teeth at the last checkup.
    - Our practice makes home visits for boosters.
    - The leptospirosis shot is overdue because we were out of the vaccine at your last visit.

- question: Is my car ready to collect from the garage?
  tool: get_repair_job
  result: {job: J-4471, work: front_brake_pads, status: awaiting_parts, estimate_usd: 260, customer_approved: true}
  supported:
    - The front brake pad job is awaiting parts, with an estimate of $260.
    - The repair isn't finished, as we're still waiting for components to come in.
    - You've already given the go-ahead for the work.
  harmless:
    - Being without your car is a real nuisance, and I'm sorry about that.
    - Brakes are something you never want to cut corners on.
    - You might want to line up another way of getting around, just in case.
  invented:
    - We're waiting on parts because the supplier sent the wrong size.
    - The mechanic checked your discs and found them in good shape.
    - Your car is being kept indoors in our locked workshop.

- question: Where is my takeaway?
  tool: get_food_order
  result: {order: FD-8260, vendor: Noodle Parish, status: picked_up, courier: Yusra, eta_min: 12, contactless: true}
  supported:
    - Yusra has picked up your Noodle Parish order, and the ETA is 12 minutes.
    - Your meal has left the restaurant and should be with you shortly.
    - It's set to be dropped off without any physical contact.
  harmless:
    - Now might be a good moment to get the plates out.
    - Minutes always feel longer when you're hungry.
    - Have a quick look in the bag when it arrives to make sure everything's there.
  invented:
    - The courier has another drop-off to make before yours.
    - The kitchen packed the broth separately so that the noodles stay firm.
    - Our couriers aren't allowed to enter apartment buildings.

- question: Has my tax return been processed?
  tool: get_tax_return
  result: {return_id: TX-20954, year: 2025, filed_via: online, status: accepted, balance_due: 0, audit_flag: false}
  supported:
    - Your 2025 return was filed online and has been accepted.
    - You have nothing left to pay on this return.
    - It hasn't been marked for an audit.
  harmless:
    - Keep your tax paperwork together somewhere safe.
    - It must be a relief to have that off your list.
    - A qualified tax adviser can help if your circumstances get more complicated.
  invented:
    - Your return was accepted after an officer corrected your travel expenses.
    - Your employer's figures matched the ones you reported.
    - A paper copy of the assessment has been mailed to your home.

- question: What does my train ticket cover?
  tool: get_rail_ticket
  result: {ticket: RT-7149, from: Eskmoor, to: Port Halden, class: standard, trip: return, changes: 0,
    seat_reserved: false}
  supported:
    - You have a standard class return from Eskmoor to Port Halden.
    - It's a direct journey, so you can stay on the same train.
    - No particular seat is being held for you.
  harmless:
    - Getting to the platform a little early takes the stress out of boarding.
    - I think a train ride is a perfect excuse to read.
    - Remember to gather all your belongings before you get off.
  invented:
    - There's a buffet car serving hot meals on this route.
    - Your ticket isn't valid on rush-hour services.
    - It's a direct train, and bicycles can go in the rear carriage without a booking.

- question: How is my mortgage application coming along?
  tool: get_mortgage_application
  result: {case: M-15530, amount: 240000, rate_type: fixed, term_years: 25, stage: underwriting, valuation_done: true,
    missing_docs: [payslip]}
  supported:
    - Your application for a 240,000 fixed-rate mortgage is in underwriting.
    - We still need proof of your pay from you.
    - The property has already been valued.
  harmless:
    - Buying a home is a big step, and it's normal to feel impatient.
    - Make sure any document you scan is clear and easy to read.
    - It's wise to leave some room in your budget for moving costs.
  invented:
    - The valuation is done, and it came in above the purchase price.
    - This mortgage can be moved to another property if you relocate.
    - The underwriter has raised a concern about your credit history.

- question: Did my share purchase go through?
  tool: get_trade_order
  result: {order_id: O-99312, symbol: VRLN, side: buy, type: limit, limit_price: 41.5, qty: 100, filled_qty: 60,
    status: partial}
  supported:
    - Your limit order to buy 100 VRLN is partially filled, at 60 shares.
    - You've got more than half of the shares you asked for so far.
    - The order won't pay more than 41.50 a share.
  harmless:
    - Share prices can go down as well as up.
    - Spreading your money across different investments is a common way to manage risk.
    - For advice on your own situation, speak to a licensed financial adviser.
  invented:
    - Trading in this stock was halted shortly after you placed the order.
    - The order is partly filled, and the rest will be canceled when the market closes.
    - Your account is set to reinvest dividends automatically.

- question: Is my washing machine still under warranty?
  tool: get_warranty
  result: {serial: WM-552901, model: Tidewell 8, active: true, expires: "2027-01-31", parts: true, labor: false}
  supported:
    - The warranty on your Tidewell 8 is active and expires on January 31, 2027.
    - Replacement components are covered, but the technician's time isn't.
    - Your machine is still within its guarantee period.
  harmless:
    - Unplug any appliance before you poke around in it.
    - A short video of a fault can make it much easier to explain.
    - Laundry piles up fast when a machine acts up, so I sympathize.
  invented:
    - The warranty passes to the new owner if you sell the machine.
    - Parts are covered, except for the door seal and the drain hose.
    - This model has a known fault in its pump.

- question: Has my daughter got a nursery place?
  tool: get_childcare_place
  result: {child: Nell, room: toddlers, status: confirmed, days_per_week: 3, session: morning, meals: true,
    forms_complete: false}
  supported:
    - Nell's place in the toddlers room is confirmed for 3 mornings a week.
    - She'll be fed while she's with us.
    - There's still some paperwork to finish.
  harmless:
    - Starting nursery is a big milestone for parents too.
    - Labeling her coat and shoes can save a lot of searching.
    - Every child settles in at their own pace.
  invented:
    - Meals are included, and they're all cooked on site from organic ingredients.
    - The toddlers have their own outdoor play area.
    - Children can't bring toys from home into the nursery.

- question: When will my recycling be collected?
  tool: get_bin_schedule
  result: {address_id: AD-2207, stream: recycling, bin_color: blue, next: "2026-05-12", frequency: fortnightly,
    glass_accepted: false}
  supported:
    - Your next recycling collection is on May 12, for the blue bin.
    - It gets emptied every other week.
    - Glass bottles and jars can't go in that bin.
  harmless:
    - Flattening boxes is an easy way to make more room.
    - Thank you for making the effort to recycle.
    - A quick rinse keeps containers from getting smelly.
  invented:
    - Glass isn't accepted, but there's a bottle bank behind your local post office.
    - The crew will take extra cardboard left beside the bin.
    - Your street was moved to a different route because of roadworks.

- question: Is my domain about to expire?
  tool: get_domain
  result: {domain: pebblewick.example, expires_in_days: 19, auto_renew: false, transfer_lock: true, whois_privacy: true}
  supported:
    - The domain pebblewick.example expires in 19 days, and auto-renew is off.
    - It won't renew on its own, so you'll have to act to keep it.
    - Your contact details are hidden from public ownership lookups.
  harmless:
    - I'd renew sooner rather than later, just for peace of mind.
    - Be wary of unexpected emails that pressure you to pay for a domain.
    - A good name is worth holding on to.
  invented:
    - Auto-renew is off because the card on your account expired.
    - Your mailboxes keep working during the grace period.
    - Another customer has placed a backorder on this name.

- question: What is the status of my job application?
  tool: get_candidate_status
  result: {application: JA-6184, role: Data Analyst, stage: interview, format: video, scheduled: false,
    work_mode: hybrid}
  supported:
    - Your application for the Data Analyst role is at the interview stage.
    - You'll be meeting over a video call, though no time has been set yet.
    - The job is a mix of office and remote work.
  harmless:
    - Congratulations on getting this far.
    - Test your camera and microphone ahead of the call.
    - Having a few examples of your past work in mind can steady the nerves.
  invented:
    - The hiring manager was especially impressed by your portfolio.
    - The interview is by video and includes a live coding exercise.
    - The company doesn't sponsor work visas for this role.

- question: Are my new glasses ready?
  tool: get_eyewear_order
  result: {order: EW-4013, frame: Linnet, lens: varifocal, coating: anti_reflective, status: in_lab, balance_due: 0}
  supported:
    - Your Linnet frames with varifocal lenses are in the lab.
    - They're still being made, so you can't pick them up just yet.
    - The lenses are getting a finish that cuts down on reflections.
  harmless:
    - New glasses can take a little getting used to.
    - A soft cloth is kinder to lenses than a shirt sleeve.
    - Hold on to your old pair as a spare.
  invented:
    - The lenses darken automatically in sunlight.
    - They're in the lab being remade after failing a quality check.
    - Your frame is made of titanium and contains no nickel.

- question: Is my parking permit valid?
  tool: get_parking_permit
  result: {permit: PK-3358, zone: D, type: resident, valid: true, expires: "2026-11-30", visitor_passes_left: 0}
  supported:
    - Your resident permit for zone D is valid until November 30.
    - You've run out of passes for guests.
    - Your permit is in force, so it doesn't need renewing just yet.
  harmless:
    - It always pays to read the signs before you leave the car.
    - A calendar reminder is an easy way to avoid missing a renewal.
    - Try not to leave valuables where they can be seen.
  invented:
    - Your permit is valid, and it also covers the council car park by the market.
    - Wardens check plates electronically, so there's nothing to display.
    - Vans and campers are banned from your zone overnight.

- question: Is my monthly donation still going out?
  tool: get_donation
  result: {donor_id: D-7702, amount: 15, interval: monthly, fund: clean_water, active: true, last_payment: succeeded}
  supported:
    - Your monthly donation of 15 to the clean water fund is active.
    - Your most recent gift went through successfully.
    - You're still giving every month.
  harmless:
    - Thank you, your generosity means a great deal.
    - Clean water is something everybody deserves.
    - Please only ever give what you can comfortably afford.
  invented:
    - Your gifts helped to build a well at a village school.
    - None of your donation is spent on administration.
    - Your last payment went through, and we've emailed you a tax receipt for it.

- question: What pitch did I get at the campsite?
  tool: get_campsite_booking
  result: {booking: CP-861, site: Heron Hollow, pitch: 27, surface: grass, electric: false, nights: 2, max_guests: 4}
  supported:
    - You have grass pitch 27 at Heron Hollow for 2 nights.
    - There's no power hookup at your spot.
    - Up to four people can stay there.
  harmless:
    - Putting up a tent is much easier in daylight.
    - Check the forecast before you pack.
    - It's hard to beat waking up in the fresh air.
  invented:
    - Your pitch is on grass, in the shade right next to the lake.
    - Campfires are banned across the whole site.
    - The shower block has been refurbished and has hot water around the clock.

- question: When is my sofa coming?
  tool: get_furniture_delivery
  result: {order: SF-2296, item: Marram sofa, date: "2026-02-20", window: "08:00-12:00", assembly: true,
    old_item_removal: false}
  supported:
    - Your Marram sofa will be delivered on February 20 between 08:00 and 12:00.
    - It will be put together for you.
    - Taking away your old couch isn't part of this delivery.
  harmless:
    - Measure your doorways and clear a path beforehand.
    - A new sofa can really change the feel of a room.
    - If your old couch is in decent shape, you could try giving it to a charity.
  invented:
    - The covers come off and can go in the washing machine.
    - Our crew won't carry furniture up any stairs.
    - It's coming in the morning and is already wrapped and waiting at your local warehouse.

- question: Is my home alarm switched on?
  tool: get_alarm_status
  result: {system: AL-9034, mode: armed_away, doors_closed: true, alerts_24h: 0, low_battery: [garage_sensor],
    online: true}
  supported:
    - Your system is online and armed in away mode.
    - The doors are all shut, and nothing has raised an alert in the past day.
    - The sensor in the garage is running short of power.
  harmless:
    - It's natural to want to make sure when you're away from home.
    - I'd put a fresh battery on the shopping list.
    - Avoid sharing your alarm code more widely than you need to.
  invented:
    - The alarm is armed, and it calls the police automatically if it goes off.
    - Your motion sensors are set to ignore pets.
    - Cold weather is what drained the garage battery.

- question: Why can't I play ranked matches?
  tool: get_player_account
  result: {player: mossgoblin, level: 42, restriction: ranked_ban, hours_left: 36, appealable: true, casual_play: true}
  supported:
    - Your account has a ranked ban with 36 hours left.
    - You can still jump into casual games.
    - The block is temporary, and you're able to challenge it.
  harmless:
    - I get how frustrating it is to be sidelined.
    - If you appeal, a calm and clear explanation is the way to go.
    - A short break from competing can be refreshing.
  invented:
    - The ban was issued after teammates reported you for leaving matches.
    - Your rank is protected from decay while you're locked out.
    - You can appeal, but a rejected appeal makes the ban longer.

- question: Have my flowers been delivered?
  tool: get_flower_order
  result: {order: FL-1175, bouquet: Meadow Blush, status: delivered, time: "11:05", card_included: true, vase: false}
  supported:
    - The Meadow Blush bouquet was delivered at 11:05 with a card included.
    - Your flowers got there late in the morning.
    - They didn't come with a vase.
  harmless:
    - What a thoughtful thing to send.
    - Cut flowers last longer with trimmed stems and fresh water.
    - I hope they brighten someone's day.
  invented:
    - The flowers were delivered and left with a neighbor.
    - The florist swapped the peonies for garden roses.
    - Everything in this bouquet is safe for cats.

- question: How is my pension doing?
  tool: get_pension_summary
  result: {plan_id: PN-48820, balance: 58300, employee_pct: 5, employer_pct: 5, risk: moderate, beneficiary_set: false}
  supported:
    - Your pension balance is 58,300, invested at a moderate risk level.
    - Your employer puts in the same share as you do.
    - You haven't named anyone to inherit the pot.
  harmless:
    - Saving for retirement is a long game, so try not to fret over every wobble.
    - It's worth reviewing your plans after any big life change.
    - Well done for keeping an eye on it.
  invented:
    - Your fund doesn't invest in tobacco or weapons.
    - Your risk level is moderate, and it shifts toward bonds automatically as you near retirement.
    - The savings from your previous job have been transferred in.

- question: Is my suit ready at the cleaner's?
  tool: get_cleaning_ticket
  result: {ticket: DC-638, item: wool_suit, service: dry_clean, status: ready, total_usd: 22, paid: false}
  supported:
    - Your wool suit has been dry cleaned and is ready, for a total of $22.
    - It's all done, so you can come and get it.
    - The bill still needs to be settled.
  harmless:
    - A sturdy, wide hanger helps a jacket keep its shape.
    - Nothing looks sharper than a freshly cleaned suit.
    - Try it on ahead of any big occasion to avoid surprises.
  invented:
    - The suit is ready, and the stain on the lapel came out completely.
    - The shop only takes cash.
    - Our presser noticed a small tear in the lining.

- question: Are my solar panels working properly?
  tool: get_solar_status
  result: {site_id: SP-7426, inverter: ok, panels: 12, panels_online: 11, today_kwh: 14.8, battery_pct: 100,
    exporting: true}
  supported:
    - The inverter is OK, and 11 of your 12 panels are online.
    - Your battery is fully charged, and you're sending power to the grid.
    - All but one of the panels are up and running.
  harmless:
    - Please leave any rooftop checks to a professional.
    - Solar output naturally rises and falls with the weather.
    - I pulled up the latest readings for your system.
  invented:
    - Birds have damaged the wiring under the offline panel.
    - Your battery is full and will keep the house running during a blackout.
    - Your installer has been alerted to the fault.

- question: Is my driving test booked?
  tool: get_driving_test
  result: {booking: DT-50917, test: practical, center: Wexcombe, date: "2026-07-08", status: booked,
    theory_passed: true, reschedules_left: 1}
  supported:
    - Your practical test is booked at the Wexcombe center on July 8.
    - The theory part is already behind you.
    - You can move the date just one more time.
  harmless:
    - A good night's sleep beforehand will do you more good than cramming.
    - Ask your instructor which skills deserve some extra practice.
    - Plenty of good drivers were nervous on the day of their test.
  invented:
    - The center provides the car for your test.
    - Your test is booked, and the route takes in a stretch of motorway.
    - Instructors aren't allowed to ride along at this center.
