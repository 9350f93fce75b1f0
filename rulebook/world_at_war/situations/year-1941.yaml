# The 1941 year start for five powers. The figures are invented.
year: 1941
usat_level: 24
usjt_level: 17
breakthroughs: {european_axis: [air], western_allies: [], russia: []}
powers:
  - nation: germany
    base: 170
    growth: 30
    conquered_powers: 40
    colonies_and_conquests: 95
    minor_allies: 35
    dp_sources: []
  - {nation: italy, base: 50, growth: 3, colonies_and_conquests: 10, dp_sources: []}
  - {nation: britain, base: 110, growth: 0, colonies_and_conquests: 25, deficit: 8, dp_sources: []}
  - {nation: united_states, base: 140, growth: 40, dp_sources: []}
  - {nation: russia, base: 110, growth: 26, ics: 30, dp_sources: []}
