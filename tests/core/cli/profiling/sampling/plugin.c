#include "touch.h"

DEFINE_TOUCHER(plugin_touch)
