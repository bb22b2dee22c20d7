add_executable(furiko_settings EXCLUDE_FROM_ALL main.cpp seeded_rigs.cpp trial.cpp)
target_link_libraries(furiko_settings PRIVATE furiko)
if(EMSCRIPTEN)
  target_link_libraries(furiko_settings PRIVATE routines_binding)
  target_link_options(furiko_settings PRIVATE -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH)
  # Node must not take Emscripten's script for a module of this package.
  set_target_properties(furiko_settings PROPERTIES SUFFIX .cjs)
endif()
