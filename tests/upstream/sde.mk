# Builds PAPI's tests of the component sde, after programs.mk. SDE holds Debian's files.
# NAME.sde uses Papillon's headers, Fortran module and libsde, and NAME.debian uses Debian's. Each
# has a folder NAME.VARIANT.d for its instrumented libraries.

# Each test's program, and then its libraries.
Minimal_Test := Minimal/Minimal_Test.c
Minimal_Test++ := Minimal/Minimal_Test++.cpp
Simple_Test := Simple/Simple_Driver.c Simple/Simple_Lib.c
Simple2_Test := Simple2/Simple2_Driver.c Simple2/Simple2_Lib.c
Simple2_NoPAPI_Test := Simple2/Simple2_NoPAPI_Driver.c Simple2/Simple2_Lib.c
Simple2_Test++ := Simple2/Simple2_Driver++.cpp Simple2/Simple2_Lib++.cpp
Recorder_Test := Recorder/Recorder_Driver.c Recorder/Lib_With_Recorder.c
Recorder_Test++ := Recorder/Recorder_Driver++.cpp Recorder/Lib_With_Recorder++.cpp
Created_Counter_Test := $(addprefix Created_Counter/,Created_Counter_Driver.c \
    Lib_With_Created_Counter.c)
Created_Counter_Test++ := $(addprefix Created_Counter/,Created_Counter_Driver++.cpp \
    Lib_With_Created_Counter++.cpp)
Overflow_Test := $(addprefix Created_Counter/,Overflow_Driver.c Lib_With_Created_Counter.c)
Counting_Set_Simple_Test := $(addprefix Counting_Set/,Simple_CountingSet_Driver.c CountingSet_Lib.c)
Counting_Set_Simple_Test++ := $(addprefix Counting_Set/,Simple_CountingSet_Driver++.cpp \
    CountingSet_Lib++.cpp)
Counting_Set_MemLeak_Test := $(addprefix Counting_Set/,MemoryLeak_CountingSet_Driver.c \
    CountingSet_Lib.c)
Counting_Set_MemLeak_Test++ := $(addprefix Counting_Set/,MemoryLeak_CountingSet_Driver++.cpp \
    CountingSet_Lib++.cpp)
sde_test_f08 := $(addprefix Advanced_C+FORTRAN/,sde_test_f08.F90 Xandria.F90 Gamum.c) \
    Recorder/Lib_With_Recorder.c

sde_tests := $(sort $(filter %_Test %_Test++ sde_test_f08,$(.VARIABLES)))

.PHONY: list
list:
	@printf '%s\n' $(sde_tests:=.sde) Overflow_Static_Test.sde $(sde_tests:=.debian)

%.sde: private variant_flags = -Llib
%.sde: private module = $(INCLUDE)/sde_F.F90
%.debian: private variant_flags = -Idebian -Ldebian
%.debian: private module = $(SDE)/sde/sde_F.F90

# Only libsde's files: papi.h and libpapi are Papillon's in both.
debian/sde_lib.h:
	mkdir -p debian && cp $(SDE)/usr/include/sde_lib.h* $(SDE)/usr/lib/*/libsde.so debian

files = $(addprefix $(SDE)/sde/tests/,$($*))
library_of = $@.d/lib$(basename $(notdir $1)).so
libraries = $(wordlist 2,$(words $(files)),$(files))
is_fortran = $(filter %.F90,$1)
compiler_of = $(if $(is_fortran),$(FC) -ffree-line-length-none -J$@.d,\
    $(if $(filter %.cpp,$1),$(CXX) -std=c++11,$(CC)))
compile = $(compiler_of) $(variant_flags) $(common) -O0

define build_sde_test
mkdir -p $@.d
{ $(foreach file,$(libraries),$(call compile,$(file)) -shared -fPIC \
    $(if $(call is_fortran,$(file)),$(module)) $(file) -o $(call library_of,$(file)) \
    -Wl,-soname,$(notdir $(call library_of,$(file))) &&) \
  $(call compile,$(firstword $(files))) $(firstword $(files)) -o $@ \
    $(foreach file,$(libraries),$(call library_of,$(file))) -lsde $(link) \
    -Wl,-rpath,'$$ORIGIN/$@.d'; } 2>$@.errors
endef

%.sde: support.a $(INCLUDE)/sde_lib.hpp $(INCLUDE)/sde_F.F90
	$(build_sde_test)

%.debian: support.a debian/sde_lib.h
	$(build_sde_test)

Overflow_Static_Test.sde: support.a $(addprefix $(INCLUDE)/../lib/,libpapi.a libsde.a)
	$(CC) $(common) $(addprefix $(SDE)/sde/tests/,$(Overflow_Test)) $^ -o $@ -lpfm -lm 2>$@.errors
