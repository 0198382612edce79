/* In PAPI, this header has the presets of components other than the CPU's. Papillon has none. */
