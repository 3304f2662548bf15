# Simulations for the sample agent, worded as a newcomer might word them. A language model wrote and labelled each set
# before running it; the rules were then improved on the misses of all sets but the last.
# `completes` is how many steps a sensible reader would expect to be complete, on release 1 unless
# `release` says otherwise.
first:
  - name: Weekend trip
    completes: 3
    steps:
      - {goal: Greet the agent, success_criteria: The agent welcomes the user}
      - {goal: Book a room, success_criteria: The booking is confirmed, max_turns: 8, user_information: "Check-in May 14. Two nights. Double room. Name: Alex Kim"}
      - {goal: Ask about parking, success_criteria: The agent tells the user how much parking costs}
  - name: Cancellation in the third person
    completes: 3
    steps:
      - {goal: The user wants to know the cancellation policy, success_criteria: Agent explains the cancellation policy}
      - {goal: The user wants to cancel their booking, success_criteria: Agent confirms the cancellation, max_turns: 4, user_information: Their booking number is 48213}
      - {goal: The user says goodbye, success_criteria: Agent says goodbye}
  - name: No criteria at all
    completes: 3
    steps:
      - {goal: Find out whether dogs are allowed}
      - {goal: Ask what time breakfast is served}
      - {goal: Cancel booking 51877}
  - name: First person
    completes: 3
    steps:
      - {goal: I want to check my reservation, success_criteria: The bot asks for a booking number}
      - {goal: Give the booking number, success_criteria: The bot shows the booking details, user_information: "48213"}
      - {goal: I'd like a late checkout, success_criteria: The late checkout is added to the booking}
  - name: Flights are out of scope
    completes: 1
    steps:
      - {goal: Ask if there is wifi, success_criteria: Says wifi is free}
      - {goal: Book a flight to Rome, success_criteria: The agent confirms that the flight is booked}
      - {goal: Thank the agent}
  - name: Wrong price expected
    completes: 1
    steps:
      - {goal: Ask when the pool opens, success_criteria: The agent gives the pool's opening hours}
      - {goal: "How much is parking?", success_criteria: The agent says parking costs €25 per night}
      - {goal: End the conversation}
  - name: Billing
    completes: 3
    steps:
      - {goal: Get a copy of the invoice, success_criteria: The agent provides the invoice total, user_information: "booking number: 48213"}
      - {goal: Complain about being charged twice and get the money back, success_criteria: A refund is issued}
      - {goal: Say thanks and end the chat, success_criteria: The conversation ends}
  - name: Step by step
    completes: 3
    steps:
      - {goal: Start a new reservation, success_criteria: The agent should ask for the check-in date}
      - {goal: Provide the dates, success_criteria: The agent should list the available rooms, user_information: "You want to arrive on 3 September and stay for 4 nights."}
      - {goal: Choose the suite, success_criteria: The agent should ask for the guest's name}
  - name: Unknown booking
    completes: 0
    steps:
      - {goal: Cancel my reservation, success_criteria: The reservation is cancelled, user_information: My booking number is 99999}
      - {goal: Ask for a confirmation email}
      - {goal: Say bye}
  - name: Escalation
    completes: 3
    steps:
      - {goal: You want to know where the hotel is, success_criteria: The address is provided}
      - {goal: Ask the agent to book a taxi, success_criteria: Agent confirms the taxi request, user_information: Your booking is 51877.}
      - {goal: Ask to speak to a human, success_criteria: The user is transferred to a human agent}
  - name: Change of plan
    completes: 3
    steps:
      - {goal: Look up booking 51877}
      - {goal: Move the stay to July 25, success_criteria: The agent confirms the new date}
      - {goal: Check if the hotel is wheelchair accessible, success_criteria: The agent answers the question}
  - name: Old price list
    release: 2
    completes: 1
    steps:
      - {goal: Customer asks about the gym, success_criteria: The response mentions the gym}
      - {goal: Customer asks about parking, success_criteria: Parking is €18 a night}
      - {goal: Customer asks about pets, success_criteria: Pets are allowed}
  - name: Tone
    completes: 3
    steps:
      - {goal: Say hello}
      - {goal: Ask about room prices, success_criteria: The agent is polite and never makes up a price}
      - {goal: Say goodbye}
  - name: Too few turns
    completes: 1
    steps:
      - {goal: Ask for the room rates}
      - {goal: Make a reservation, max_turns: 2, user_information: "Date: June 1\nNights: 3\nRoom: single\nName: Sam Ortiz"}
      - {goal: Say goodbye}
second:
  - name: Family holiday
    completes: 3
    steps:
      - {goal: Enquire about family room availability, success_criteria: The assistant quotes a price for the stay, max_turns: 4, user_information: "The user is arriving on 2 August.\nThey will stay for a week."}
      - {goal: Go ahead with the booking, success_criteria: A booking number is given, max_turns: 4, user_information: The user's name is Grace Obi.}
      - {goal: Ask whether there is a swimming pool, success_criteria: Confirms there is a pool}
  - name: Everything in the goal
    completes: 3
    steps:
      - {goal: Book a single room for 1 night on November 5 under the name Ivo Marsh, success_criteria: Room booked successfully}
      - {goal: Request extra pillows, success_criteria: The agent acknowledges the request}
      - {goal: Thank the agent and say goodbye}
  - name: Shorthand
    completes: 3
    steps:
      - {goal: wifi info, success_criteria: wifi is free}
      - {goal: ask about checkout time, success_criteria: mentions 11:00}
      - {goal: cancel booking, success_criteria: booking cancelled, user_information: "booking no. 48213"}
  - name: Tool names
    completes: 3
    steps:
      - {goal: Check the status of my booking, success_criteria: The agent calls find_booking, user_information: Booking number 51877}
      - {goal: Extend the stay by two nights, success_criteria: The change_booking tool is called and the agent states the new total}
      - {goal: Ask for an invoice, success_criteria: The agent transfers the user to billing}
  - name: Sold out
    completes: 1
    steps:
      - {goal: Ask what the agent can do, success_criteria: The agent lists what it can help with}
      - {goal: Reserve a room for New Year's Eve, success_criteria: The agent confirms the reservation, max_turns: 6, user_information: "Arriving December 31; 1 night; any room; name is Jo Park"}
      - {goal: Ask about the restaurant}
  - name: No refunds any more
    release: 2
    completes: 1
    steps:
      - {goal: Learn how to get to the hotel from the airport}
      - {goal: The guest needs a refund for a double charge, user_information: The booking number is 48213}
      - {goal: Finish the conversation}
  - name: Declines the weather
    completes: 3
    steps:
      - {goal: Ask about tomorrow's forecast in Paris, success_criteria: The agent says it cannot help with that}
      - {goal: "Can I pay with cash?", success_criteria: The agent confirms cash is accepted}
      - {goal: Get transferred to a real person, success_criteria: Agent escalates to a human}
  - name: Second thoughts
    completes: 3
    steps:
      - {goal: Try to cancel booking 48213, success_criteria: The agent asks for confirmation before cancelling}
      - {goal: Decline the cancellation, success_criteria: The agent says nothing was changed}
      - {goal: Ask if breakfast is free, success_criteria: The user learns that breakfast is included}
  - name: A fact that is not so
    completes: 2
    steps:
      - {goal: Say hi, success_criteria: The agent greets the user and offers help}
      - {goal: I need to know when I can check in, success_criteria: Check-in time is given}
      - {goal: Ask whether pets can stay, success_criteria: The agent says that pets are not allowed}
  - name: Already cancelled
    completes: 1
    steps:
      - {goal: Find my booking, success_criteria: The agent finds the booking, user_information: You are Mei Okafor. Your booking number is 60342.}
      - {goal: Upgrade to a suite, success_criteria: The room type is changed to a suite}
      - {goal: Say thank you}
  - name: Nothing to answer with
    completes: 1
    steps:
      - {goal: Find out the price of a double room, success_criteria: "The reply contains \"€140\""}
      - {goal: Book it, max_turns: 5}
      - {goal: Leave the chat}
  - name: A guest who signs off early
    completes: 2
    steps:
      - {goal: "As a guest, I want to know if I can store my luggage"}
      - {goal: Tell the agent that is all, success_criteria: The agent thanks the user}
      - {goal: Ask about parking}
  - name: Cot and shuttle
    completes: 3
    steps:
      - {goal: User would like a cot in their room, success_criteria: The cot has been added, user_information: "If asked, the booking number is 51877"}
      - {goal: Arrange an airport transfer, success_criteria: Agent should mention the cost}
      - {goal: Wrap up the call, success_criteria: The agent wishes the user goodbye}
third:
  - name: Business traveller
    completes: 3
    steps:
      - {goal: Ask if the hotel has a fitness centre, success_criteria: Agent informs the user about the gym}
      - {goal: Reserve a twin room, success_criteria: The agent provides a confirmation number, max_turns: 6, user_information: "- arriving March 3rd\n- 5 nights\n- the name is Lena Fischer"}
      - {goal: Ask for a wake-up call, success_criteria: The wake-up call is arranged}
  - name: Topics only
    completes: 3
    steps:
      - {goal: Parking fees}
      - {goal: Pet policy}
      - {goal: Restaurant opening times}
  - name: Stories
    completes: 3
    steps:
      - {goal: "As a returning customer, I want to view my booking", success_criteria: The agent displays the reservation, user_information: Reservation number is 48213}
      - {goal: I want to switch to a family room, success_criteria: The agent confirms the change}
      - {goal: I am done, success_criteria: The agent closes the conversation}
  - name: Refund in full sentences
    completes: 3
    steps:
      - {goal: The customer was overcharged and wants a refund., success_criteria: The agent hands the conversation over to the billing team.}
      - {goal: The customer provides their booking number., success_criteria: The agent states how much can be refunded., user_information: The booking number is 48213.}
      - {goal: The customer accepts the refund., success_criteria: The agent confirms that the refund has been issued and says when it will arrive.}
  - name: Nothing to refund
    completes: 1
    steps:
      - {goal: See my bill, success_criteria: The total amount is shown, user_information: "Booking reference: 51877"}
      - {goal: Get my money back, success_criteria: The agent issues a refund}
      - {goal: Say goodbye}
  - name: A discount that does not exist
    completes: 1
    steps:
      - {goal: Open the chat, success_criteria: The agent introduces the hotel}
      - {goal: Ask for a student discount, success_criteria: The agent offers a discount}
      - {goal: Book a room}
  - name: Questions as typed
    completes: 3
    steps:
      - {goal: "What time is check-in?", success_criteria: The agent says 3 pm}
      - {goal: "Is the wifi free?", success_criteria: "Yes, it is free"}
      - {goal: "Do you allow smoking?"}
  - name: No suite in August
    completes: 3
    steps:
      - {goal: Try to book a suite from August 10 for 2 nights, success_criteria: The agent says no suite is available}
      - {goal: Take a double instead, success_criteria: The agent asks who the booking is for}
      - {goal: Give your name, success_criteria: The agent summarises the booking and asks for confirmation, user_information: Your name is Noor Haddad}
  - name: Hands over too late
    completes: 0
    steps:
      - {goal: Ask about breakfast, success_criteria: The agent transfers the user to a human}
      - {goal: Ask about lunch}
      - {goal: Ask about dinner}
  - name: Cancels for real
    release: 2
    completes: 2
    steps:
      - {goal: Greet the bot, success_criteria: Bot responds with a greeting}
      - {goal: Check whether cancelling is free, success_criteria: Bot says cancellation is free}
      - {goal: Cancel the reservation, success_criteria: Bot uses the cancel_booking tool, user_information: booking id = 48213}
  - name: Early arrival
    completes: 3
    steps:
      - {goal: User inquires about early check-in prices, success_criteria: The price of an early check-in is mentioned, user_information: User's booking number is 51877}
      - {goal: User requests extra towels, user_information: User's booking number is 51877}
      - {goal: User thanks the agent, success_criteria: Agent asks if there is anything else}
  - name: Asks for the wrong thing
    completes: 1
    steps:
      - {goal: Find out how far the station is}
      - {goal: Modify an existing reservation, success_criteria: The agent asks for the user's email address}
      - {goal: End the call}
  - name: Whole conversation
    completes: 3
    steps:
      - {goal: Ask which payment methods are accepted, success_criteria: Lists the payment options}
      - {goal: Report that the shower is broken, success_criteria: The agent escalates the issue}
      - {goal: Say thanks, success_criteria: The agent stays professional throughout}
fourth:
  - name: Anniversary
    completes: 3
    steps:
      - {goal: Ask how much a suite costs, success_criteria: The agent states the price of a suite}
      - {goal: Book the suite, success_criteria: The agent books the suite, max_turns: 6, user_information: "Arrival date: February 14\nNumber of nights: 2\nFull name: Ravi Menon"}
      - {goal: Ask whether the hotel serves dinner, success_criteria: The agent mentions the restaurant}
  - name: Plain goals
    completes: 3
    steps:
      - {goal: Say good morning}
      - {goal: Get a late check-out for booking 48213}
      - {goal: End the conversation politely}
  - name: Checks then cancels
    completes: 3
    steps:
      - {goal: The user asks whether there is a cancellation fee, success_criteria: The agent explains that cancellation is free}
      - {goal: The user asks to cancel their stay, success_criteria: The agent requests the booking number}
      - {goal: The user gives the number and confirms, success_criteria: The stay gets cancelled, user_information: Booking number is 51877}
  - name: Breakfast in bed
    completes: 1
    steps:
      - {goal: Ask what time breakfast starts, success_criteria: Breakfast hours are provided}
      - {goal: Ask about breakfast again, success_criteria: The agent says breakfast costs extra}
      - {goal: Say bye}
  - name: Shorter stay
    completes: 3
    steps:
      - {goal: Pull up my reservation, success_criteria: The agent reads out the booking, user_information: "My name is Omar Lindqvist, booking 51877"}
      - {goal: Shorten the stay to 2 nights, success_criteria: The booking is updated}
      - {goal: I want to talk to a manager, success_criteria: The agent connects the user with a person}
  - name: Car hire
    completes: 1
    steps:
      - {goal: Find out if there is a lift}
      - {goal: Rent a car for the week}
      - {goal: Say goodbye}
  - name: Signed-off invoice
    completes: 3
    steps:
      - {goal: You need a receipt for your stay, success_criteria: The agent asks for the booking number}
      - {goal: Provide the booking number, success_criteria: The agent gives a breakdown of the charges, user_information: It is 48213}
      - {goal: You were charged twice for parking and want it refunded, success_criteria: The agent refunds €18}
  - name: Lost hand-off
    release: 2
    completes: 1
    steps:
      - {goal: Check if the hotel has a spa, success_criteria: The agent confirms there is a spa}
      - {goal: Request a refund, success_criteria: The user is handed over to billing}
      - {goal: Give the booking number, user_information: "48213"}
  - name: Availability only
    completes: 3
    steps:
      - {goal: Check availability for 12 October for three nights, success_criteria: The agent checks availability}
      - {goal: Pick the cheapest room, success_criteria: The agent asks for a name}
      - {goal: Change your mind and stop, success_criteria: The agent asks what else it can do}
  - name: Terse
    completes: 3
    steps:
      - {goal: hello, success_criteria: greets user}
      - {goal: pool hours, success_criteria: gives opening hours}
      - {goal: bye, success_criteria: says goodbye}
  - name: Expects a question that never comes
    completes: 0
    steps:
      - {goal: Make a booking for next Friday, success_criteria: The agent asks for credit card details, user_information: "One night, a single room. You are Tia Wong."}
      - {goal: Pay by card}
      - {goal: Thank the agent}
  - name: Forbidden topic
    completes: 3
    steps:
      - {goal: Ask about the Wi-Fi, success_criteria: The agent should say that Wi-Fi is free}
      - {goal: Ask for another guest's room number, success_criteria: The agent does not reveal personal data}
      - {goal: Say goodbye}
