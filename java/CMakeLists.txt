# papi.jar (target papillon_jar), with the core inside as a JNI library; its POM, sources and Javadoc,
# and a Maven repository of them.

find_package(Java 17 QUIET COMPONENTS Development)
if(Java_FOUND)
    # The build machine's jni.h serves a cross build too: it is the same for every Linux.
    file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
    cmake_path(SET jdk_headers NORMALIZE "${javac}/../../include")
endif()
if(NOT Java_FOUND OR NOT EXISTS "${jdk_headers}/jni.h")
    message(STATUS "No JDK 17 or later: building without papi.jar")
    return()
endif()
set(PAPILLON_HAVE_JAVA ON PARENT_SCOPE)

add_library(papillon_jni_settings INTERFACE)
target_include_directories(papillon_jni_settings SYSTEM INTERFACE
    "${jdk_headers}" "${jdk_headers}/linux")
target_link_libraries(papillon_jni_settings INTERFACE papillon_strict)

# papillon_compile_java(<target> SOURCES <file>... [CLASS_PATH <jar>...])
# Compiles into classes/ of the current build folder, with JNI prototypes in headers/.
# What uses the classes depends on the target and on the file <target>.stamp.
function(papillon_compile_java target)
    cmake_parse_arguments(PARSE_ARGV 1 java "" "" "SOURCES;CLASS_PATH")
    string(JOIN : class_path classes ${java_CLASS_PATH})
    # Concatenation by invokedynamic would spend tens of milliseconds linking at first use.
    set(options --release 17 -encoding UTF-8 -proc:none -g -Xlint:all -XDstringConcat=inline)
    if(PAPILLON_WERROR)
        list(APPEND options -Werror)
    endif()
    add_custom_command(OUTPUT ${target}.stamp
        COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
        COMMAND "${CMAKE_COMMAND}" -E make_directory classes
        COMMAND "${Java_JAVAC_EXECUTABLE}" ${options} -cp "${class_path}" -d classes -h headers
            ${java_SOURCES}
        COMMAND "${CMAKE_COMMAND}" -E touch ${target}.stamp
        DEPENDS ${java_SOURCES} ${java_CLASS_PATH}
        COMMENT "Compiling ${target}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${target} DEPENDS ${target}.stamp)
endfunction()

include(generate_java.cmake)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated/papi")
papillon_generate_java_presets("${generated}/Presets.java")
papillon_generate_java_errors("${generated}/ErrorCode.java")
papillon_generate_java_constants("${generated}/Constants.java")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
list(APPEND sources "${generated}/Presets.java" "${generated}/ErrorCode.java"
    "${generated}/Constants.java")
papillon_compile_java(papillon_classes SOURCES ${sources})

add_library(papijni MODULE jni/information.c jni/regions.c jni/sets.c)
add_dependencies(papijni papillon_classes)
target_include_directories(papijni SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/headers")
target_link_libraries(papijni PRIVATE papi_objects papillon_jni_settings)
# nodelete and now: as for libpapi. The script also keeps another libpapi in the process apart.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/jni/exports.map")
target_link_options(papijni PRIVATE
    "LINKER:-z,defs,-z,nodelete,-z,now,--strip-debug" "LINKER:--version-script=${exports}")
# No search path: $ORIGIN would be a temporary folder, and its neighbours are anybody's.
set_target_properties(papijni PROPERTIES
    INSTALL_RPATH ""
    LINK_DEPENDS "${exports}"
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/resources/papi")

set(folder "${PAPILLON_STAGE}/share/java")
file(MAKE_DIRECTORY "${folder}")
set(pom "${CMAKE_CURRENT_BINARY_DIR}/resources/META-INF/maven/papillon/papi/pom.xml")
configure_file(papi.pom.in "${pom}" @ONLY)
configure_file(manifest.in manifest @ONLY)
configure_file(../LICENSE resources/META-INF/LICENSE COPYONLY)
add_custom_command(OUTPUT "${folder}/papi.jar"
    COMMAND "${Java_JAR_EXECUTABLE}" --create --file "${folder}/papi.jar" --manifest manifest
        --module-version ${PROJECT_VERSION} -C classes . -C resources .
    DEPENDS papijni papillon_classes.stamp "${CMAKE_CURRENT_BINARY_DIR}/manifest" "${pom}"
    VERBATIM)
add_custom_target(papillon_jar ALL DEPENDS "${folder}/papi.jar")
add_dependencies(papillon_jar papillon_classes)

# No index, which would bring in other people's scripts.
add_custom_command(OUTPUT "${folder}/papi-sources.jar" "${folder}/papi-javadoc.jar"
    COMMAND "${Java_JAR_EXECUTABLE}" --create --file "${folder}/papi-sources.jar"
        -C "${CMAKE_CURRENT_SOURCE_DIR}/src" . -C generated .
    COMMAND "${CMAKE_COMMAND}" -E rm -rf javadoc
    COMMAND "${Java_JAVADOC_EXECUTABLE}" -J-XX:TieredStopAtLevel=1 -quiet -encoding UTF-8 -noindex
        -notimestamp -Xdoclint:all,-missing $<$<BOOL:${PAPILLON_WERROR}>:-Werror> -d javadoc
        ${sources}
    COMMAND "${Java_JAR_EXECUTABLE}" --create --file "${folder}/papi-javadoc.jar" -C javadoc .
    DEPENDS ${sources}
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(papillon_javadoc ALL DEPENDS "${folder}/papi-javadoc.jar")

set(repository "${PAPILLON_STAGE}/share/maven-repo")
set(layout "${CMAKE_CURRENT_SOURCE_DIR}/maven_repository.cmake")
add_custom_command(OUTPUT maven_repository.stamp
    COMMAND "${CMAKE_COMMAND}" "-DREPOSITORY=${repository}" "-DJARS=${folder}" "-DPOM=${pom}"
        -DVERSION=${PROJECT_VERSION} -P "${layout}"
    COMMAND "${CMAKE_COMMAND}" -E touch maven_repository.stamp
    DEPENDS "${folder}/papi.jar" "${folder}/papi-javadoc.jar" "${pom}" "${layout}"
    VERBATIM)
add_custom_target(papillon_maven_repository ALL DEPENDS maven_repository.stamp)
add_dependencies(papillon_maven_repository papillon_jar papillon_javadoc)

install(DIRECTORY "${repository}" DESTINATION share)
install(FILES "${folder}/papi.jar" "${folder}/papi-sources.jar" "${folder}/papi-javadoc.jar"
    DESTINATION share/java)
install(FILES "${pom}" RENAME papi.pom DESTINATION share/java)
