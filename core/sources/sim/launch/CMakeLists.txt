# papillon_simulation: the functions of sources/simulation.h, for the command alone.

file(GLOB sources CONFIGURE_DEPENDS *.c ../../../simulator/common/*.c)
add_library(papillon_simulation STATIC ${sources})
target_compile_definitions(papillon_simulation PRIVATE
    HAS_ENGINE=$<BOOL:${PAPILLON_HAVE_SIMULATOR}>)
target_link_libraries(papillon_simulation PRIVATE papillon_core_settings papillon_strict)
