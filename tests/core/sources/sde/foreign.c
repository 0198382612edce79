/* Stands in for PAPI's own libsde, which has its name and lacks our note. */
int _sde_debug; /* NOLINT(*-reserved-identifier) */
