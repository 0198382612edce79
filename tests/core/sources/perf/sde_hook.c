/* A library that does not link libsde, and registers its events through the hook's table. */

/* PAPI's layout, in which only the members that are used have their types. */
struct table {
    void *(*init)(const char *library);
    void *shutdown;
    int (*register_counter)(void *handle, const char *name, int mode, int type, void *variable);
    void *register_counter_cb, *unregister_counter;
    int (*describe_counter)(void *handle, const char *name, const char *text);
    void *add_counter_to_group;
    int (*create_counter)(void *handle, const char *name, int mode, void **counter);
    void *inc_counter, *create_recorder;
    int (*create_counting_set)(void *handle, const char *name, void **set);
    void *counting_set_insert, *counting_set_remove, *record, *reset_recorder, *reset_counter;
    void *(*get_counter_handle)(void *handle, const char *name);
};

void *papi_sde_hook_list_events(const struct table *table)
{
    static long long calls;
    void *counter, *set;
    void *handle = table->init(LIBRARY);
    table->register_counter(handle, calls++ ? "AGAIN" : "CALLS", 0, 0, &calls);
    table->describe_counter(handle, "CALLS", "Calls of the hook");
    table->create_counter(handle, "OWNED", 0, &counter);
    table->create_counting_set(handle, "SET", &set);
    if (table->get_counter_handle(handle, "OWNED") == counter)
        table->describe_counter(handle, "OWNED", "Found again by its name");
    return handle;
}
