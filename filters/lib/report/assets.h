// page.css and search.js, which every page carries inside it.
#pragma once

extern const char page_style[], search_script[];
