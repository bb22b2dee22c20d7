add_executable(furiko_settings EXCLUDE_FROM_ALL main.cpp seeded_rigs.cpp trial.cpp)
target_link_libraries(furiko_settings PRIVATE furiko)
