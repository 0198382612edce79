/* Where the releases in releases.txt differ. A release is known by its PAPI_VER_CURRENT. */
#ifndef COMPAT_RELEASES_H
#define COMPAT_RELEASES_H

#include <papi.h>

/* The first release of each form of the interface. */
enum form {
    FORM_5 = PAPI_VERSION_NUMBER(5, 5, 0, 0),   /* PAPI_ipc and PAPI_epc give totals */
    FORM_6 = PAPI_VERSION_NUMBER(6, 0, 0, 0),   /* they give differences */
    FORM_7_0 = PAPI_VERSION_NUMBER(7, 0, 0, 0), /* PAPI_component_info_t grows */
    FORM_7_2 = PAPI_VERSION_NUMBER(7, 2, 0, 0), /* both structures grow; modifiers are renumbered */
};

/* Those of one form may stand in for each other. */
static inline enum form release_form(int release)
{
    return release >= FORM_7_2   ? FORM_7_2
           : release >= FORM_7_0 ? FORM_7_0
           : release >= FORM_6   ? FORM_6
                                 : FORM_5;
}

/* No release before 7.2 has a preset after this one. */
enum { LAST_OLD_PRESET = PAPI_REF_CYC };

#endif
