# Model-written and model-labelled. Each line is: the argument's name | the expected value | the actual value.
same: |
  item | trousers | pants
  item | mobile phone | cell phone
  item | fridge | refrigerator
  reason | wrong size | does not fit
  reason | changed my mind | no longer wanted
  reason | the parcel never came | package was not delivered
  reason | screen is cracked | broken screen
  cuisine | Italian food | Italian
  priority | urgent | very urgent
  seat | next to the window | window seat
  note | leave it with the neighbour | give it to a neighbor
  topic | opening times | opening hours
  payment | credit card | by credit card
  service | haircut | hair cut
  status | finished | completed
  vehicle | automobile | car
  query | cheap flights to Rome | low-cost flights to Rome
  summary | customer wants a refund | the user is asking for their money back
  grund | zu groß geliefert | die Ware ist zu groß
  motivo | llegó roto | el producto llegó dañado
different: |
  item | trousers | shirt
  item | phone | phone case
  item | fridge | freezer
  reason | wrong size | wrong colour
  reason | too cheap | too expensive
  reason | the parcel never came | the parcel came late
  reason | screen is cracked | battery is dead
  cuisine | Italian | Indian
  priority | urgent | low
  seat | window | aisle
  note | leave it with the neighbour | do not leave it with the neighbour
  topic | opening hours | parking
  payment | credit card | debit card
  account | savings | checking
  status | open | closed
  vehicle | vehicle | red sports car
  class | first | standard
  summary | customer wants a refund | customer wants an exchange
  grund | zu groß geliefert | die Ware ist zu klein
  motivo | llegó roto | llegó tarde
