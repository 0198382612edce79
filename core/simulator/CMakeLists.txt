# The engine of `papi sim`: a program that loads another, and runs it from a translated copy.

# Sanitizers and coverage need thread-local storage, which on these threads is the program's.
set(CMAKE_C_FLAGS "")
set(CMAKE_EXE_LINKER_FLAGS "")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.S)
add_executable(papillon_simulator ${sources} ../system/text.c)
set_target_properties(papillon_simulator PROPERTIES
    OUTPUT_NAME papillon-engine
    RUNTIME_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/libexec/papillon"
    INSTALL_RPATH "$ORIGIN/../../lib")
# The engine does not see LD_LIBRARY_PATH, and CMake leaves out the folders in LIBRARY_PATH.
get_filename_component(zydis_folder "${ZYDIS_LIBRARY}" DIRECTORY)
if(NOT zydis_folder MATCHES "^(/usr)?/lib")
    set_property(TARGET papillon_simulator APPEND PROPERTY INSTALL_RPATH "${zydis_folder}")
endif()
target_include_directories(papillon_simulator PRIVATE ..)
target_compile_options(papillon_simulator PRIVATE -O2 -fno-stack-protector -fcf-protection=none)
# The program may want the low addresses, and a lazy binding would need thread-local storage too.
target_link_options(papillon_simulator PRIVATE -pie "LINKER:-z,now")
target_link_libraries(papillon_simulator PRIVATE papillon_strict papillon_zydis)
install(TARGETS papillon_simulator DESTINATION libexec/papillon)
