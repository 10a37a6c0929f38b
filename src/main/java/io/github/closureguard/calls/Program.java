package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.ReferenceIndex;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.closures.Places;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Bodies;
import io.github.closureguard.ir.Linker;
import io.github.closureguard.models.ModelFile;
import io.github.closureguard.models.Models;
import java.util.ArrayList;
import java.util.List;

/** The checked classes with all that they depend on: the indexes that every question starts from. Threads share it. */
public final class Program {
    public final Hierarchy hierarchy;
    public final Models models;
    public final ReferenceIndex index;
    public final SourceNames names;
    public final Places places;
    public final Linker linker;
    public final Bodies bodies;
    public final LibraryPolicy libraries;
    public final TypeFacts types;
    public final FieldAccesses accesses = new FieldAccesses(this);
    public final Initializers initializers = new Initializers(this);
    public final Lifecycle lifecycle = new Lifecycle(this);
    public final LambdaDeserializers deserializers = new LambdaDeserializers(this);
    public final SerializerSwitches switches = new SerializerSwitches(this);
    public final Conditions conditions = new Conditions(this);
    public final CallResolver resolver;
    public final CallerIndex callers = new CallerIndex(this);
    public final CallGraph callGraph = new CallGraph(this);
    public final Callbacks callbacks = new Callbacks(this);
    public final Memo<String, ModRef> modRefs = new Memo<>(type -> new ModRef(this, type));

    /** The checked classes, and the dependencies' classes that may pass something on to a sink. */
    public final List<Skim> skims;

    /** Whether any checked class is a Scala 2 {@code App}. */
    public final boolean hasScalaApps;

    public Program(ClassPath classPath, List<Skim> checked, List<ModelFile> modelFiles, int threads) {
        hierarchy = new Hierarchy(classPath);
        models = new Models(modelFiles, hierarchy);
        names = new SourceNames(hierarchy);
        places = new Places(hierarchy, names);
        skims = new ArrayList<>(checked);
        skims.addAll(new Wrappers(classPath, models, threads).reachedFrom(checked));
        index = new ReferenceIndex(skims, hierarchy);
        linker = new Linker(hierarchy, models);
        bodies = new Bodies(linker);
        libraries = new LibraryPolicy(classPath, models);
        types = new TypeFacts(hierarchy, models, libraries, skims);

        resolver = new CallResolver(hierarchy, linker, bodies, libraries);
        boolean anyApp = false;
        for (Skim skim : checked) {
            anyApp |= Synthetics.isObjectClass(skim.type.name)
                    && hierarchy.isSubtype(skim.type.name, Synthetics.SCALA_DELAYED_INIT);
        }
        hasScalaApps = anyApp;
    }
}
