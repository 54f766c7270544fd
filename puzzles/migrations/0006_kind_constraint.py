from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('puzzles', '0005_kind'),
    ]

    operations = [
        migrations.AddConstraint(
            model_name='challenge',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('kind__in', ('lesson', 'built_in', 'authored')), ('number__isnull', False)), models.Q(('day__isnull', False), ('kind', 'daily')), models.Q(('edition_of__isnull', False), ('kind', 'edition')), ('kind', 'fresh'), _connector='OR'), name='challenge_has_what_its_kind_needs'),
        ),
    ]
