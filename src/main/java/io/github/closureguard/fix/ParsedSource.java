package io.github.closureguard.fix;

import io.github.closureguard.api.Remedy;
import java.util.List;

/** A source file as its parser sees it. */
interface ParsedSource {
    /** The file's text with all these remedies carried out. */
    String edit(List<Remedy> remedies) throws Refusal;
}
