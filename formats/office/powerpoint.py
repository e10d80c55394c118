"""A PowerPoint file: each slide, hidden ones too, with its speaker notes and comments."""

from io import BytesIO

from pptx import Presentation

from formats.builder import DocumentBuilder
from formats.office.drawings import DrawingReader, placeholder_of
from formats.office.package import Package, nearest
from legal.layout.places import FilePart, Place
from legal.layout.user_document import Format, UserDocument
from workers.process import StepDone


def read_powerpoint(data: bytes, package: Package, slide_done: StepDone) -> UserDocument:
    builder, presentation = DocumentBuilder(), Presentation(BytesIO(data))
    # Asking for `slides` renames their parts, so the names in the zip are noted first.
    members = {part: part.partname.lstrip("/") for part in presentation.part.package.iter_parts()}
    templates_read = set()
    for number, slide in enumerate(presentation.slides, 1):
        member = members[slide.part]
        drawings = DrawingReader(builder, package, member)
        # Its XML and not `slide.shapes`, which leaves out any shape that holds an equation.
        drawings.shapes(slide.element, Place(slide=number))
        for template in (slide.slide_layout, slide.slide_layout.slide_master):
            if template.part not in templates_read:
                templates_read.add(template.part)
                for body in nearest(template.element, "txBody"):
                    if placeholder_of(body) is None:  # a placeholder's text here is only a prompt
                        drawings.text_body(body, Place(slide=number, part=FilePart.TEXT_BOX))
        if slide.has_notes_slide:
            for body in nearest(slide.notes_slide.element, "txBody"):
                if placeholder_of(body) != "sldNum":
                    drawings.text_body(body, Place(slide=number, part=FilePart.SPEAKER_NOTES))
        for listing in package.related(member, "comments"):
            comments, place = package.xml(listing.member), Place(slide=number, part=FilePart.COMMENT)
            drawings.shapes(comments, place)
            for text in comments.iter("{*}text"):  # as PowerPoint wrote them before 2021
                builder.add_lines(text.text or "", place)
        slide_done(number)
    return builder.result(Format.POWERPOINT)
