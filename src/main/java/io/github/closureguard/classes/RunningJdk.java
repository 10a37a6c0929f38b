package io.github.closureguard.classes;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The class files of the JDK that runs the analysis, read through its modules, which start faster than its image. */
final class RunningJdk implements ClassSource {
    private final Map<String, Module> byPackage = new HashMap<>();

    RunningJdk() {
        for (Module module : ModuleLayer.boot().modules()) {
            for (String packageName : module.getPackages()) {
                byPackage.put(packageName, module);
            }
        }
    }

    @Override
    public @Nullable ClassFile find(String path) throws IOException {
        Module module = byPackage.get(
                path.substring(0, Math.max(0, path.lastIndexOf('/'))).replace('/', '.'));
        try (InputStream in = module == null ? null : module.getResourceAsStream(path)) {
            return in == null ? null : ClassFile.of(path, in.readAllBytes());
        }
    }

    @Override
    public String origin() {
        return "the JDK";
    }
}
