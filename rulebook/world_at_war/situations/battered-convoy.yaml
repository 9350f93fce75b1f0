# A grant of 20 BRPs that lost three light factors, two of them destroyers.
grant: 20
light_factors_sunk: 3
transports: 2
destroyers: 5
