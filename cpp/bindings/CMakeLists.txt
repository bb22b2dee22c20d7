# One WebAssembly module, for Node, pages and workers alike.
function(add_wasm_module name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE furiko embind)
  target_compile_options(${name} PRIVATE -fno-exceptions)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/modules)
  # No eval, so it runs under a strict content security policy. The caller passes the bytes in.
  target_link_options(${name} PRIVATE
    -fno-exceptions -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0
    -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sMALLOC=emmalloc -sSTACK_SIZE=1MB -sINITIAL_MEMORY=2MB -sALLOW_MEMORY_GROWTH)
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND node ${PROJECT_SOURCE_DIR}/scripts/build/deflate.js ${CMAKE_BINARY_DIR}/modules/${name}.wasm)
endfunction()

# What several modules share is compiled once.
foreach(part simulation blueprints routines tree_description)
  add_library(${part}_binding OBJECT ${part}.cpp)
  target_link_libraries(${part}_binding PRIVATE furiko)
  target_compile_options(${part}_binding PRIVATE -fno-exceptions)
endforeach()

target_link_options(routines_binding INTERFACE -sALLOW_TABLE_GROWTH)

add_wasm_module(core core.cpp)
target_link_libraries(core PRIVATE simulation_binding blueprints_binding)
add_wasm_module(trees trees.cpp)
target_link_libraries(trees PRIVATE simulation_binding routines_binding tree_description_binding)
add_wasm_module(two_wheeler two_wheeler.cpp)
target_link_libraries(two_wheeler PRIVATE simulation_binding blueprints_binding)
add_wasm_module(analysis analysis.cpp)
add_wasm_module(solver solver.cpp)
target_link_libraries(solver PRIVATE routines_binding tree_description_binding)
add_wasm_module(fit fit.cpp)
target_link_libraries(fit PRIVATE furiko_fit routines_binding tree_description_binding)
add_wasm_module(vision vision.cpp)
set_target_properties(vision PROPERTIES LINK_LIBRARIES "furiko_vision;embind")
add_wasm_module(marks marks.cpp)
set_target_properties(marks PROPERTIES LINK_LIBRARIES "furiko_vision;embind")
# calibrateFromEdges is synchronous.
target_link_options(marks PRIVATE -sWASM_ASYNC_COMPILATION=0 -sINCOMING_MODULE_JS_API=wasmBinary)
add_wasm_module(outline outline.cpp)
set_target_properties(outline PROPERTIES LINK_LIBRARIES "furiko_outline;embind")
