# The stand-in lies where the driver's library would, and an older one where a toolkit's would.
set(folder "${PAPILLON_STAGE}/tests/stand_in")
foreach(library nvml_stand_in nvml_old_stand_in)
    add_library(${library} MODULE stand_in.c)
    target_compile_definitions(${library} PRIVATE _GNU_SOURCE)
    target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()
set_target_properties(nvml_stand_in PROPERTIES
    OUTPUT_NAME nvidia-ml SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${folder}")
set_target_properties(nvml_old_stand_in PROPERTIES
    OUTPUT_NAME nvidia-ml LIBRARY_OUTPUT_DIRECTORY "${folder}/lib64")
target_compile_definitions(nvml_old_stand_in PRIVATE OLD_DRIVER)

foreach(name plugin waiting_plugin)
    add_library(nvml_${name} MODULE ${name}.c)
    target_compile_definitions(nvml_${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(nvml_${name} PRIVATE papi)
    set_target_properties(nvml_${name} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "${folder}")
endforeach()

add_test_program(nvml nvml.c)
add_dependencies(test_nvml nvml_stand_in nvml_old_stand_in nvml_plugin nvml_waiting_plugin)
add_test_program(real_gpu real_gpu.c gpu_load.c)
add_test_program(gpu_regions gpu_regions.c)
if(NOT PAPILLON_FOR_VM)
    papillon_add_test(c.nvml tests/nvml)
    papillon_add_test(nvml.commands "${CMAKE_CURRENT_SOURCE_DIR}/commands.sh")
    papillon_add_test(nvml.real_gpu tests/real_gpu)
endif()
