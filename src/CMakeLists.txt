gentity_layer(core LIBRARIES PkgConfig::XXHASH)
gentity_layer(content USES core LIBRARIES PkgConfig::LIBZIP PkgConfig::XXHASH ZLIB::ZLIB)
gentity_layer(collision USES content)
