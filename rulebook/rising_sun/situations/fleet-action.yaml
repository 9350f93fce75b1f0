# The forces of the example under rule 27.591: 19 Japanese fleet factors against 14 American.
action:
  axis: {ships: [19 x japanese fleet]}
  allies: {ships: [14 x american fleet]}
